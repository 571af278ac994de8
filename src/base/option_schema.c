#include "option_schema.h"
#include "number.h"

/* A word that is a number stands as one. A mixture of words and numbers has no one type. */
static void put_words(nt_json schema, const nt_choice *choices, nt_schema_words wanted)
{
    bool has_numbers = false, has_strings = false;
    nt_json words = nt_put_array(schema, "enum");
    for (const nt_choice *choice = choices; choice->word != NULL; choice++) {
        double number;
        if (wanted == NT_CANONICAL_WORDS &&
            nt_choice_word(choices, choice->value) != choice->word) {
            continue;
        }
        if (nt_number_parse(nt_text_of(choice->word), &number)) {
            nt_put_number(words, NULL, number);
            has_numbers = true;
        } else {
            nt_put_string(words, NULL, choice->word);
            has_strings = true;
        }
    }
    if (has_numbers != has_strings) {
        nt_put_string(schema, "type", has_numbers ? "integer" : "string");
    }
}

static void put_bounds(nt_json schema, const char *type, const nt_option *option)
{
    nt_put_string(schema, "type", type);
    nt_put_number(schema, "minimum", option->min);
    nt_put_number(schema, "maximum", option->max);
}

static void put_integer(nt_json schema, const nt_option *option, nt_schema_words words)
{
    if (option->choices == NULL) {
        put_bounds(schema, "integer", option);
        return;
    }
    nt_json forms = nt_put_array(schema, "oneOf");
    put_bounds(nt_put_object(forms, NULL), "integer", option);
    put_words(nt_put_object(forms, NULL), option->choices, words);
}

static void put_size(nt_json schema, const nt_option *option)
{
    nt_json forms = nt_put_array(schema, "oneOf");
    put_bounds(nt_put_object(forms, NULL), "integer", option);
    nt_json oblong = nt_put_object(forms, NULL);
    nt_put_string(oblong, "type", "string");
    nt_put_string(oblong, "pattern", "^[0-9]+x[0-9]+$");
}

void nt_put_option_schema(nt_json schema, const nt_option *option, nt_schema_words words)
{
    const double length = (double)nt_option_list_length(option);
    switch (option->kind) {
    case NT_OPTION_INTEGER:
        put_integer(schema, option, words);
        break;
    case NT_OPTION_NUMBER:
        put_bounds(schema, "number", option);
        break;
    case NT_OPTION_SIZE:
        put_size(schema, option);
        break;
    case NT_OPTION_PAIR:
    case NT_OPTION_SIDES:
    case NT_OPTION_BOX:
        nt_put_string(schema, "type", "array");
        nt_put_number(schema, "minItems", option->kind == NT_OPTION_SIDES ? 1 : length);
        nt_put_number(schema, "maxItems", length);
        put_bounds(nt_put_object(schema, "items"), "number", option);
        break;
    case NT_OPTION_CHOICE:
        put_words(schema, option->choices, words);
        break;
    case NT_OPTION_SWITCH:
        nt_put_string(schema, "type", "boolean");
        break;
    case NT_OPTION_TEXT:
        nt_put_string(schema, "type", "string");
        nt_put_number(schema, "maxLength", option->max);
        break;
    }
}

void nt_put_option_default(nt_json schema, const nt_option *option)
{
    if (option->fallback == NULL || *option->fallback == '\0') {
        return;
    }
    if (option->kind == NT_OPTION_TEXT) {
        nt_put_string(schema, "default", option->fallback);
        return;
    }
    nt_option alone = *option;
    alone.offset = 0;
    union {
        double numbers[4];
        int64_t integers[2];
        int choice;
        bool on;
    } value = {0};
    nt_option_set_defaults(&alone, 1, &value);
    nt_put(schema, "default", nt_option_to_json(&alone, &value));
}
