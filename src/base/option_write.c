/* An option's value, and what it allows, as text and JSON. */
#include "json.h"
#include "number.h"
#include "option.h"

#include <cJSON.h>
#include <math.h>
#include <string.h>

size_t nt_option_size(const nt_option *option)
{
    static const size_t sizes[] = {
        [NT_OPTION_INTEGER] = sizeof(int64_t),  [NT_OPTION_NUMBER] = sizeof(double),
        [NT_OPTION_SIZE] = 2 * sizeof(int64_t), [NT_OPTION_CHOICE] = sizeof(int),
        [NT_OPTION_SWITCH] = sizeof(bool),
    };
    const size_t length = nt_option_list_length(option);
    return option->kind == NT_OPTION_TEXT ? (size_t)option->max + 1
           : length > 0                   ? length * sizeof(double)
                                          : sizes[option->kind];
}

const char *nt_choice_word(const nt_choice *choices, int64_t value)
{
    for (; choices != NULL && choices->word != NULL; choices++) {
        if (choices->value == value) {
            return choices->word;
        }
    }
    return NULL;
}

static void write_integer(nt_writer *writer, const nt_choice *choices, int64_t value)
{
    const char *word = nt_choice_word(choices, value);
    nt_write(writer, word ? word : NT_NUMBER((double)value));
}

static size_t numbers_given(const nt_option *option, const double *numbers)
{
    return isnan(numbers[0])                                    ? 0
           : option->kind == NT_OPTION_SIDES && numbers[1] == 0 ? 1
                                                                : nt_option_list_length(option);
}

static void write_list(nt_writer *writer, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        nt_write(writer, i > 0 ? "," : "");
        nt_write(writer, NT_NUMBER(numbers[i]));
    }
}

static void write_size(nt_writer *writer, const int64_t size[2])
{
    write_integer(writer, NULL, size[0]);
    if (size[1] != 0) {
        nt_write(writer, "x");
        write_integer(writer, NULL, size[1]);
    }
}

void nt_option_write(const nt_option *option, const void *record, nt_writer *writer)
{
    const void *value = (const char *)record + option->offset;
    const double *numbers = value;
    switch (option->kind) {
    case NT_OPTION_INTEGER:
        write_integer(writer, option->choices, *(const int64_t *)value);
        break;
    case NT_OPTION_CHOICE:
        write_integer(writer, option->choices, *(const int *)value);
        break;
    case NT_OPTION_NUMBER:
        nt_write(writer, NT_NUMBER(numbers[0]));
        break;
    case NT_OPTION_PAIR:
    case NT_OPTION_SIDES:
    case NT_OPTION_BOX:
        write_list(writer, numbers, numbers_given(option, numbers));
        break;
    case NT_OPTION_SIZE:
        write_size(writer, value);
        break;
    case NT_OPTION_SWITCH:
        nt_write(writer, *(const bool *)value ? "true" : "false");
        break;
    case NT_OPTION_TEXT:
        nt_write(writer, value);
        break;
    }
}

size_t nt_option_format(const nt_option *option, const void *record, char *out, size_t capacity)
{
    nt_writer writer = nt_writer_on(out, capacity);
    nt_option_write(option, record, &writer);
    return writer.length;
}

static cJSON *list_to_json(const double *numbers, size_t count)
{
    cJSON *array = cJSON_CreateArray();
    for (size_t i = 0; array != NULL && i < count; i++) {
        if (!cJSON_AddItemToArray(array, nt_json_number(numbers[i]))) {
            cJSON_Delete(array);
            return NULL;
        }
    }
    return array;
}

cJSON *nt_option_to_json(const nt_option *option, const void *record)
{
    const void *value = (const char *)record + option->offset;
    char text[128];
    double number;
    switch (option->kind) {
    case NT_OPTION_PAIR:
    case NT_OPTION_SIDES:
    case NT_OPTION_BOX:
        return list_to_json(value, numbers_given(option, value));
    case NT_OPTION_SWITCH:
        return cJSON_CreateBool(*(const bool *)value);
    case NT_OPTION_TEXT:
        return cJSON_CreateString(value);
    default:
        nt_option_format(option, record, text, sizeof text);
        return nt_number_parse(nt_text_of(text), &number) ? nt_json_number(number)
                                                          : cJSON_CreateString(text);
    }
}

static const nt_choice *next_canonical(const nt_choice *choices, const nt_choice *from)
{
    while (from->word != NULL && nt_choice_word(choices, from->value) != from->word) {
        from++;
    }
    return from;
}

/* "a, b or c" */
static void write_choices(nt_writer *writer, const nt_choice *choices)
{
    for (const nt_choice *choice = choices; choice->word != NULL;) {
        const nt_choice *next = next_canonical(choices, choice + 1);
        nt_write(writer, choice == choices ? "" : next->word ? ", " : " or ");
        nt_write(writer, choice->word);
        choice = next;
    }
}

static void write_bounds(nt_writer *writer, const char *what, const nt_option *option)
{
    nt_write(writer, what);
    nt_write(writer, " from ");
    nt_write(writer, NT_NUMBER(option->min));
    nt_write(writer, " to ");
    nt_write(writer, NT_NUMBER(option->max));
}

size_t nt_option_describe(const nt_option *option, char *out, size_t capacity)
{
    nt_writer writer = nt_writer_on(out, capacity);
    switch (option->kind) {
    case NT_OPTION_INTEGER:
        write_bounds(&writer, "a whole number", option);
        if (option->choices != NULL) {
            nt_write(&writer, ", or ");
            write_choices(&writer, option->choices);
        }
        break;
    case NT_OPTION_NUMBER:
        write_bounds(&writer, "a number", option);
        break;
    case NT_OPTION_PAIR:
        write_bounds(&writer, "two numbers, a,b, each", option);
        break;
    case NT_OPTION_SIDES:
        write_bounds(&writer, "a number, or two as a,b,", option);
        break;
    case NT_OPTION_BOX:
        write_bounds(&writer, "four numbers, a,b,c,d, each", option);
        break;
    case NT_OPTION_SIZE:
        write_bounds(&writer, "a whole number", option);
        nt_write(&writer, ", or two as WxH");
        break;
    case NT_OPTION_CHOICE:
        write_choices(&writer, option->choices);
        break;
    case NT_OPTION_SWITCH:
        nt_write(&writer, "true or false");
        break;
    case NT_OPTION_TEXT:
        nt_write(&writer, "one line of text, at most ");
        nt_write(&writer, NT_NUMBER(option->max));
        nt_write(&writer, " bytes long");
        break;
    }
    return writer.length;
}
