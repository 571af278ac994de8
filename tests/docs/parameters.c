/* Prints docs/parameters.md from the parameter table. */
#include "request/parameters.h"
#include "request/no_effect.h"

#include <stdio.h>
#include <string.h>

static const char introduction[] =
    "# Parameters\n"
    "\n"
    "<!-- `make docs-parameters` writes this page from src/request/parameters.c. -->\n"
    "\n"
    "The same names serve every [route](api.md) and the command line.\n"
    "\n"
    "- Order, letter case and surrounding spaces don't matter, and `x=3.0` is 3.\n"
    "- An empty value counts as not given.\n"
    "- An unknown name is an error, as is one name with two different values. The exceptions are\n"
    "  the names that [pass through](api.md#pass-through-arguments).\n"
    "- A parameter with no effect is accepted, left out of the cache key, and named in the\n"
    "  warnings of `/meta`.\n";

static const char *const sections[NT_GROUP_COUNT] = {
    [NT_GROUP_TILE] = "Tile\n\nWhich square is sampled, and how finely. See [space](api.md#space).",
    [NT_GROUP_WINDOW] = "Window\n\nAny other piece of ground, in place of `z`, `x` and `y`. "
                        "[Windows](windows.md) says what takes these.",
    [NT_GROUP_NOISE] = "Noise\n\nOne fractal; [maths.md](maths.md) has the formulas. Each of these "
                       "is an error beside `world`.",
    [NT_GROUP_FIELD] = "Field\n\nThese go with plain noise and with [worlds](worlds.md) alike.",
    [NT_GROUP_IMAGE] = "Image\n\nHow heights become pixels. See [layers](api.md#layers). `/point` "
                       "always uses `elevation`, `channels`, `bump`\nand `convention`.",
    [NT_GROUP_POINT] = "Point\n\nOnly `/point` takes these. There `z` defaults to 24.",
    [NT_GROUP_POINTS] =
        "Points\n\nOnly [`/points`](api.md#points) takes these. There too `z` defaults to 24.",
    [NT_GROUP_GAZETTEER] = "Gazetteer\n\nOnly [`/gazetteer`](names.md) takes these.",
    [NT_GROUP_SHADER] = "Shader\n\nOnly [`/shader`](shaders.md) takes this.",
};

static void print_values(const nt_option *option)
{
    char allowed[256];
    nt_option_describe(option, allowed, sizeof allowed);
    fputs(option->kind != NT_OPTION_TEXT         ? allowed
          : option == nt_parameter_named("path") ? "places"
          : option == nt_parameter_named("q")    ? "text"
                                                 : "names from `/worlds`",
          stdout);
    for (const nt_choice *choice = option->choices; choice && choice->word; choice++) {
        const char *canonical = nt_choice_word(option->choices, choice->value);
        if (canonical != choice->word) {
            printf("; `%s` is %s", choice->word, canonical);
        }
    }
}

static void print_clause(const nt_no_effect_rule *rule, const nt_clause *clause)
{
    char users[256];
    const nt_clause not_a_user = {clause->parameter, users, true};
    if (clause->values == NULL) {
        nt_writer writer = nt_writer_on(users, sizeof users);
        for (const nt_layer *layer = nt_layers; layer < nt_layers + NT_LAYER_COUNT; layer++) {
            if (!nt_clause_admits(rule, clause, layer->name)) {
                nt_write(&writer, writer.length > 0 ? " " : "");
                nt_write(&writer, layer->name);
            }
        }
        clause = &not_a_user;
    }
    printf("`%s` is %s", clause->parameter, clause->negated ? "not " : "");
    fputs(*clause->values == '\0' ? "not given" : "", stdout);
    for (const char *c = clause->values; *c != '\0'; c++) {
        if (*c == ' ') {
            fputs(strchr(c + 1, ' ') != NULL ? ", " : " or ", stdout);
        } else {
            putchar(*c);
        }
    }
}

static void print_no_effect_rules(const nt_option *option)
{
    bool any = false;
    for (const nt_no_effect_rule *rule = nt_no_effect_rules; rule->parameter != NULL; rule++) {
        if (strcmp(rule->parameter, option->name) != 0) {
            continue;
        }
        fputs(any ? ", or if " : " No effect if ", stdout);
        any = true;
        for (size_t i = 0; i < NT_COUNT(rule->when) && rule->when[i].parameter != NULL; i++) {
            fputs(i > 0 ? " and " : "", stdout);
            print_clause(rule, &rule->when[i]);
        }
        if (rule->except_through != NULL) {
            printf(" (except through %s)", rule->except_through);
        }
    }
    fputs(any ? "." : "", stdout);
}

static void print_row(const nt_option *option)
{
    printf(option->alias != NULL ? "| `%s` or `%s` | " : "| `%s` | ", option->name, option->alias);
    print_values(option);
    printf(option->fallback != NULL && *option->fallback ? " | `%s` | " : " | | ",
           option->fallback);
    fputs(option->help, stdout);
    print_no_effect_rules(option);
    puts(" |");
}

int main(void)
{
    const nt_parameter_table *table = nt_parameters();
    fputs(introduction, stdout);
    for (size_t i = 0; i < table->count; i++) {
        if (i == 0 || table->groups[i] != table->groups[i - 1]) {
            printf("\n## %s\n\n| name | values | default | meaning |\n|---|---|---|---|\n",
                   sections[table->groups[i]]);
        }
        print_row(&table->options[i]);
    }
    return fflush(stdout) != 0;
}
