/* From what a user wrote to an option's value. */
#include "number.h"
#include "option.h"
#include "unknown_name.h"

#include <cJSON.h>
#include <math.h>
#include <string.h>

static const nt_choice switch_words[] = {{"true", 1}, {"false", 0}, {"on", 1},
                                         {"off", 0},  {"yes", 1},   {"no", 0},
                                         {"1", 1},    {"0", 0},     {NULL, 0}};

static const nt_choice *find_word(const nt_choice *choices, nt_text text)
{
    for (; choices != NULL && choices->word != NULL; choices++) {
        if (nt_text_is(text, choices->word)) {
            return choices;
        }
    }
    return NULL;
}

/* A word that is a number has a number's other spellings: 16.0 is 16. */
static const nt_choice *find_choice(const nt_choice *choices, nt_text text)
{
    const nt_choice *choice = find_word(choices, text);
    double number;
    if (choice == NULL && choices != NULL && nt_number_parse(text, &number)) {
        choice = find_word(choices, nt_text_of(NT_NUMBER(number)));
    }
    return choice;
}

static bool read_number(const nt_option *option, nt_text text, double *value)
{
    double number;
    if (!nt_number_parse(text, &number) || number < option->min || number > option->max) {
        return false;
    }
    *value = number;
    return true;
}

static bool read_integer(const nt_option *option, nt_text text, int64_t *value)
{
    double number;
    if (read_number(option, text, &number) && number == floor(number) && fabs(number) < 0x1p63) {
        *value = (int64_t)number;
        return true;
    }
    const nt_choice *choice = find_choice(option->choices, text);
    if (choice != NULL) {
        *value = choice->value;
    }
    return choice != NULL;
}

static bool read_list(const nt_option *option, nt_text text, double *values)
{
    const size_t length = nt_option_list_length(option);
    size_t count = 0;
    for (bool has_more = true; has_more; count++) {
        nt_text piece;
        has_more = nt_text_take(&text, ",", &piece);
        if (count == length || !read_number(option, piece, &values[count])) {
            return false;
        }
    }
    if (option->kind == NT_OPTION_SIDES && count == 1) {
        values[count++] = 0;
    }
    return count == length;
}

static bool read_size(const nt_option *option, nt_text text, int64_t value[2])
{
    nt_text width;
    const bool has_height = nt_text_take(&text, "xX", &width);
    value[1] = 0;
    return read_integer(option, width, &value[0]) &&
           (!has_height || read_integer(option, text, &value[1]));
}

static bool read_choice(const nt_option *option, nt_text text, int *value)
{
    const nt_choice *choice = find_choice(option->choices, text);
    if (choice != NULL) {
        *value = choice->value;
    }
    return choice != NULL;
}

static bool read_switch(nt_text text, bool *value)
{
    const nt_choice *choice = find_choice(switch_words, text);
    if (choice != NULL) {
        *value = choice->value;
    }
    return choice != NULL;
}

static bool read_text(const nt_option *option, nt_text text, char *value)
{
    if ((double)text.size > option->max) {
        return false;
    }
    for (size_t i = 0; i < text.size; i++) {
        if ((uint8_t)text.data[i] < ' ' || text.data[i] == '\x7f') {
            return false;
        }
    }
    memcpy(value, text.data, text.size);
    memset(value + text.size, 0, nt_option_size(option) - text.size);
    return true;
}

static bool read_value(const nt_option *option, nt_text text, void *value)
{
    switch (option->kind) {
    case NT_OPTION_INTEGER:
        return read_integer(option, text, value);
    case NT_OPTION_NUMBER:
        return read_number(option, text, value);
    case NT_OPTION_PAIR:
    case NT_OPTION_SIDES:
    case NT_OPTION_BOX:
        return read_list(option, text, value);
    case NT_OPTION_SIZE:
        return read_size(option, text, value);
    case NT_OPTION_CHOICE:
        return read_choice(option, text, value);
    case NT_OPTION_SWITCH:
        return read_switch(text, value);
    case NT_OPTION_TEXT:
        return read_text(option, text, value);
    }
    return false;
}

static bool refuse_value(const nt_option *option, const char *given, nt_error *error)
{
    char allowed[256];
    nt_option_describe(option, allowed, sizeof allowed);
    return nt_refuse(error, option->name, "%s must be %s, not %s", option->name, allowed, given);
}

bool nt_option_parse(const nt_option *option, nt_text text, void *record, nt_error *error)
{
    text = nt_text_trim(text);
    if (text.size == 0) {
        if (option->fallback == NULL ||
            (*option->fallback == '\0' && option->kind != NT_OPTION_TEXT)) {
            return true;
        }
        text = nt_text_of(option->fallback);
    }
    if (read_value(option, text, (char *)record + option->offset)) {
        return true;
    }
    char given[128];
    nt_writer writer = nt_writer_on(given, sizeof given);
    nt_write(&writer, "\"");
    nt_write(&writer, NT_QUOTE(text));
    nt_write(&writer, "\"");
    return refuse_value(option, given, error);
}

void nt_option_set_defaults(const nt_option *table, size_t count, void *record)
{
    for (size_t i = 0; i < count; i++) {
        const nt_option *option = &table[i];
        if (option->fallback != NULL) {
            read_value(option, nt_text_of(option->fallback), (char *)record + option->offset);
        }
    }
}

static bool is_pair_of_numbers(const cJSON *value)
{
    return cJSON_IsArray(value) && cJSON_GetArraySize(value) == 2 && cJSON_IsNumber(value->child) &&
           cJSON_IsNumber(value->child->next);
}

static const char *json_kind(const cJSON *value)
{
    return cJSON_IsNumber(value)   ? "a number"
           : cJSON_IsArray(value)  ? "this list"
           : cJSON_IsObject(value) ? "an object"
           : cJSON_IsTrue(value)   ? "true"
           : cJSON_IsFalse(value)  ? "false"
                                   : "null";
}

/* Every value goes by way of its text, so that JSON and URLs obey the same rules. */
bool nt_option_read_json(const nt_option *option, const cJSON *value, void *record, nt_error *error)
{
    char text[2 * NT_NUMBER_SIZE];
    nt_writer writer = nt_writer_on(text, sizeof text);
    if (cJSON_IsString(value)) {
        return nt_option_parse(option, nt_text_of(value->valuestring), record, error);
    }
    if (cJSON_IsNumber(value) && option->kind != NT_OPTION_TEXT) {
        nt_write(&writer, NT_NUMBER(value->valuedouble));
    } else if (cJSON_IsBool(value) && option->kind == NT_OPTION_SWITCH) {
        nt_write(&writer, json_kind(value));
    } else if (is_pair_of_numbers(value) && option->kind == NT_OPTION_PAIR) {
        nt_write(&writer, NT_NUMBER(value->child->valuedouble));
        nt_write(&writer, ",");
        nt_write(&writer, NT_NUMBER(value->child->next->valuedouble));
    } else {
        return refuse_value(option, json_kind(value), error);
    }
    return nt_option_parse(option, nt_text_of(text), record, error);
}

static void refuse_name(const nt_option *table, size_t count, nt_text name, const char *noun,
                        nt_error *error)
{
    nt_unknown_name unknown = {.suggestion.typed = name};
    for (size_t i = 0; i < count; i++) {
        nt_add_known_name(&unknown, table[i].name);
        if (table[i].alias != NULL) {
            nt_suggestion_offer(&unknown.suggestion, table[i].alias);
        }
    }
    nt_refuse_unknown(&unknown, noun, NT_QUOTE(name), error);
}

const nt_option *nt_option_find(const nt_option *table, size_t count, nt_text name,
                                const char *noun, nt_error *error)
{
    name = nt_text_trim(name);
    for (size_t i = 0; i < count; i++) {
        const nt_option *option = &table[i];
        if (nt_text_is(name, option->name) || (option->alias && nt_text_is(name, option->alias))) {
            return option;
        }
    }
    if (error != NULL) {
        refuse_name(table, count, name, noun, error);
    }
    return NULL;
}
