/* cJSON keeps no positions, but its items are in the order of the text. */
#include "json.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Counts the items that come before `wanted`, in `item` and below. True once it is found. */
static bool count_before(const cJSON *item, const cJSON *wanted, size_t *count)
{
    if (item == wanted) {
        return true;
    }
    ++*count;
    for (const cJSON *child = item->child; child != NULL; child = child->next) {
        if (count_before(child, wanted, count)) {
            return true;
        }
    }
    return false;
}

/* An item starts at the first token of the text, and at the first after each { [ or comma. */
size_t nt_json_line_of(nt_text text, const cJSON *root, const cJSON *item)
{
    size_t before = 0, line = 1;
    count_before(root, item, &before);
    bool item_is_next = true, in_string = false;
    for (size_t i = 0; i < text.size; i++) {
        const char c = text.data[i];
        line += c == '\n';
        if (in_string) {
            i += c == '\\';
            in_string = c != '"';
        } else if (c > ' ' && (uint8_t)c < 0x80) {
            if (item_is_next && c != '}' && c != ']' && before-- == 0) {
                break;
            }
            item_is_next = c == '{' || c == '[' || c == ',';
            in_string = c == '"';
        }
    }
    return line;
}

static const cJSON *find_child(const cJSON *parent, const char *key)
{
    if (!cJSON_IsArray(parent)) {
        return cJSON_GetObjectItem(parent, key);
    }
    char *end;
    const int index = (int)strtol(key, &end, 10);
    return end != key && *end == '\0' ? cJSON_GetArrayItem(parent, index) : NULL;
}

bool nt_json_locate(nt_text text, const cJSON *root, nt_error *error)
{
    char path[sizeof error->path + sizeof error->parameter];
    snprintf(path, sizeof path, "%s%s", error->path, error->parameter);
    const cJSON *item = root;
    for (char *rest = path; rest != NULL;) {
        const cJSON *child = find_child(item, strsep(&rest, "\n"));
        if (child == NULL) {
            break;
        }
        item = child;
    }
    error->line = nt_json_line_of(text, root, item);
    return false;
}
