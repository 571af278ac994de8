#include "command_line.h"

#include <ctype.h>
#include <string.h>

const nt_option *nt_flag_find(const nt_option *table, size_t count, nt_text name, const char *noun,
                              nt_error *error)
{
    char key[64];
    size_t size = name.size < sizeof key ? name.size : sizeof key;
    for (size_t i = 0; i < size; i++) {
        key[i] = (char)(name.data[i] == '-' ? '_' : name.data[i]);
    }
    return nt_option_find(table, count, (nt_text){key, size}, noun, error);
}

/* "-" and "-10,35" are values. */
static bool is_flag(const nt_command_line *line, const char *word)
{
    return word[0] == '-' && (word[1] == '-' || (line->operands && isalpha((uint8_t)word[1])));
}

/* A switch may have a value, as in `--quiet no`; but in `--quiet seed=7` it has none. */
static bool is_value(const nt_command_line *line, const nt_option *flag, const char *word)
{
    return !is_flag(line, word) && (flag->kind != NT_OPTION_SWITCH || !strpbrk(word, "=/"));
}

/* Moves `*at` to the last word used. */
static bool read_flag(const nt_command_line *line, int *at, nt_error *error)
{
    const char *word = line->argv[*at];
    const char *start = word + 1 + (word[1] == '-');
    const char *equals = strchrnul(start, '=');
    int length = (int)(equals - word);
    nt_text name = {start, (size_t)(equals - start)};
    const nt_option *flag = nt_flag_find(line->flags, line->flag_count, name, line->noun, error);
    if (!flag) {
        if (line->explain_unknown) {
            line->explain_unknown(line->context, name, error);
        }
        return nt_fail_within(error, "%.*s", length, word);
    }
    const char *value = "true";
    if (*equals) {
        value = equals + 1;
    } else if (*at + 1 < line->argc && is_value(line, flag, line->argv[*at + 1])) {
        value = line->argv[++*at];
    } else if (flag->kind != NT_OPTION_SWITCH) {
        return nt_refuse(error, flag->name, "%s needs a value", word);
    }
    return nt_option_parse(flag, nt_text_of(value), line->record, error) ||
           nt_fail_within(error, "%.*s", length, word);
}

static bool add_operand(nt_operands *operands, const char *word, nt_error *error)
{
    if (!operands) {
        return nt_refuse(error, NULL, "\"%s\" is not a flag; write settings as in --port 8080",
                         NT_QUOTE(nt_text_of(word)));
    }
    if (operands->count == NT_MAX_OPERANDS) {
        return nt_refuse(error, NULL, "there are more than %d arguments", NT_MAX_OPERANDS);
    }
    operands->words[operands->count++] = word;
    return true;
}

bool nt_command_line_read(const nt_command_line *line, nt_error *error)
{
    if (line->operands) {
        line->operands->count = 0;
    }
    bool ok = true;
    for (int at = 0; ok && at < line->argc; at++) {
        ok = is_flag(line, line->argv[at]) ? read_flag(line, &at, error)
                                           : add_operand(line->operands, line->argv[at], error);
    }
    return ok;
}
