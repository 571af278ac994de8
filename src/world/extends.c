#include "extends.h"
#include "built_in.h"
#include "names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PREFIX_LENGTH = sizeof NT_BASE_PREFIX - 1 };

typedef struct nt_world_file world_file;

static const char *without_prefixes(const char *name)
{
    while (strncmp(name, NT_BASE_PREFIX, PREFIX_LENGTH) == 0) {
        name += PREFIX_LENGTH;
    }
    return name;
}

static cJSON *node_of(const cJSON *world, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(cJSON_GetObjectItem(world, "nodes"), name);
}

/* ---- Errors ---- */

bool nt_lineage_blame(const nt_lineage *lineage, size_t index, nt_error *error)
{
    if (index > 0) {
        const world_file *own = &lineage->files[0];
        nt_fail_within(error, "%s.json, line %zu", lineage->files[index].name,
                       nt_error_line(error));
        error->line =
            nt_json_line_of(own->text, own->json, cJSON_GetObjectItem(own->json, "extends"));
    }
    return false;
}

static bool locate_in(const nt_lineage *lineage, size_t index, nt_error *error)
{
    nt_json_locate(lineage->files[index].text, lineage->files[index].json, error);
    return nt_lineage_blame(lineage, index, error);
}

bool nt_lineage_locate(const nt_lineage *lineage, nt_error *error)
{
    char path[sizeof error->path + sizeof error->parameter];
    snprintf(path, sizeof path, "%s%s", error->path, error->parameter);
    char *rest = path;
    const char *key = strsep(&rest, "\n");
    const char *member =
        rest != NULL && nt_list_holds("nodes knobs", nt_text_of(key)) ? strsep(&rest, "\n") : "";
    const char *name = lineage->count > 1 ? without_prefixes(member) : member;
    const size_t hidden_by = (size_t)(name - member) / PREFIX_LENGTH;
    for (size_t i = 0, found = 0; i < lineage->count; i++) {
        const cJSON *item = cJSON_GetObjectItem(lineage->files[i].json, key);
        if ((*name != '\0' ? cJSON_HasObjectItem(item, name) : item != NULL) &&
            found++ == hidden_by) {
            if (hidden_by > 0) {
                char *start = error->path + (member - path);
                memmove(start, start + (name - member), strlen(start + (name - member)) + 1);
            }
            return locate_in(lineage, i, error);
        }
    }
    return locate_in(lineage, 0, error);
}

/* ---- Reading ---- */

/* Comes before all else, so that a later version is not refused for its new keys. */
static bool check_version(const cJSON *json, nt_error *error)
{
    const cJSON *version = cJSON_GetObjectItem(json, "version");
    return (cJSON_IsNumber(version) && version->valuedouble == 1) ||
           nt_refuse(error, "version", "a world is an object whose \"version\" is the number 1");
}

static bool name_base(const cJSON *extends, char name[NT_WORLD_NAME_SIZE], nt_error *error)
{
    const char *text = cJSON_IsString(extends) ? extends->valuestring : "";
    const size_t length =
        strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
    snprintf(name, NT_WORLD_NAME_SIZE, "%.*s", (int)length, text);
    return (length > 0 && length < NT_WORLD_NAME_SIZE &&
            (text[length] == '\0' || strcmp(text + length, ".json") == 0)) ||
           nt_refuse(error, "extends",
                     "\"extends\" must name a built-in world or a file in the same folder, such "
                     "as \"terra\"");
}

/* A file takes the place of a built-in world, except for itself, those that it extends, and other
 * built-in worlds. */
static bool find_base(nt_lineage *lineage, const nt_picture_source *source, nt_error *error)
{
    world_file *base = &lineage->files[lineage->count];
    bool is_used = false;
    for (size_t i = 0; i < lineage->count; i++) {
        is_used |= nt_text_is(nt_text_of(base->name), lineage->files[i].name);
    }
    char file[NT_WORLD_NAME_SIZE + sizeof ".json"];
    snprintf(file, sizeof file, "%s.json", base->name);
    nt_bytes bytes;
    nt_error cause = {NT_FAULT_INPUT, .detail = "no files were given"};
    const bool is_for_built_in = lineage->count > 1 && base[-1].own_text == NULL;
    if (!is_used && !is_for_built_in && source != NULL &&
        source->read(source->context, file, &bytes, &cause)) {
        base->text = (nt_text){(char *)(base->own_text = bytes.data), bytes.size};
        return bytes.size <= NT_MAX_WORLD_FILE_SIZE ||
               nt_refuse(error, "extends", "%s is larger than %d bytes", file,
                         NT_MAX_WORLD_FILE_SIZE);
    }
    const char *built_in = nt_built_in_world_file(nt_text_of(base->name));
    if (cause.fault == NT_FAULT_MEMORY) {
        return nt_fail_memory(error);
    }
    if (built_in == NULL) {
        return is_used ? nt_refuse(error, "extends", "\"%s\" would extend itself", base->name)
                       : nt_refuse(error, "extends", "\"%s\" is no built-in world, and %s: %s",
                                   base->name, file, cause.detail);
    }
    base->text = nt_text_of(built_in);
    return true;
}

static bool read_files(nt_lineage *lineage, const nt_picture_source *source, nt_error *error)
{
    for (size_t i = 0;; i++) {
        world_file *file = &lineage->files[lineage->count++];
        if ((file->json = nt_json_parse(file->text, error)) == NULL) {
            return nt_lineage_blame(lineage, i, error);
        }
        const cJSON *extends = cJSON_GetObjectItem(file->json, "extends");
        const bool ok =
            check_version(file->json, error) &&
            (extends == NULL ||
             ((lineage->count < NT_MAX_LINEAGE ||
               nt_refuse(error, "extends", "a world may have at most %d bases",
                         NT_MAX_LINEAGE - 1)) &&
              name_base(extends, file[1].name, error) && find_base(lineage, source, error)));
        if (!ok || extends == NULL) {
            return ok || locate_in(lineage, i, error);
        }
    }
}

/* ---- Merging ---- */

/* `text` is cJSON's own. */
static bool add_prefix(char **text)
{
    const size_t size = PREFIX_LENGTH + strlen(*text) + 1;
    char *longer = cJSON_malloc(size);
    if (longer != NULL) {
        snprintf(longer, size, NT_BASE_PREFIX "%s", *text);
        cJSON_free(*text);
        *text = longer;
    }
    return longer != NULL;
}

/* The base's own names for nodes that it replaced move with them. */
static bool follow_hidden_node(cJSON *name, void *world)
{
    const char *plain = without_prefixes(name->valuestring);
    return plain == name->valuestring || node_of(world, plain) == NULL ||
           add_prefix(&name->valuestring);
}

/* A node that the world does not replace may still be called base.NAME. */
static bool drop_idle_prefix(cJSON *name, void *world)
{
    char *text = name->valuestring;
    if (without_prefixes(text) != text && node_of(world, without_prefixes(text)) == NULL) {
        memmove(text, text + PREFIX_LENGTH, strlen(text + PREFIX_LENGTH) + 1);
    }
    return true;
}

static bool hide_replaced_nodes(cJSON *base, cJSON *world)
{
    const cJSON *nodes = cJSON_GetObjectItem(base, "nodes");
    for (cJSON *node = cJSON_IsObject(nodes) ? nodes->child : NULL; node != NULL;
         node = node->next) {
        if (node_of(world, without_prefixes(node->string)) != NULL && !add_prefix(&node->string)) {
            return false;
        }
    }
    return nt_visit_names(base, follow_hidden_node, world) &&
           nt_visit_names(world, drop_idle_prefix, world);
}

/* Moves each member of `from` into `into`. Nodes are added, and a knob changes only what it says.
 */
static bool merge(cJSON *into, cJSON *from, bool is_knobs)
{
    for (cJSON *item; (item = from->child) != NULL;) {
        cJSON *old = cJSON_GetObjectItem(into, item->string);
        const bool is_nested = cJSON_IsObject(old) && cJSON_IsObject(item) &&
                               (is_knobs || nt_list_holds("nodes knobs", nt_text_of(item->string)));
        if (is_nested && !merge(old, item, nt_text_is(nt_text_of(item->string), "knobs"))) {
            return false;
        }
        cJSON_DetachItemViaPointer(from, item);
        if (is_nested) {
            cJSON_Delete(item);
        } else if (is_knobs && cJSON_IsObject(old)) {
            cJSON_DeleteItemFromObject(old, "value");
            if (!cJSON_AddItemToObject(old, "value", item)) {
                cJSON_Delete(item);
                return false;
            }
        } else {
            cJSON_Delete(cJSON_DetachItemViaPointer(into, old));
            cJSON_AddItemToArray(into, item); /* which keeps its key, and needs no memory */
        }
    }
    return true;
}

static bool extend(cJSON *base, const cJSON *json)
{
    cJSON *world = cJSON_Duplicate(json, true);
    cJSON_DeleteItemFromObject(base, "title");
    cJSON_DeleteItemFromObject(base, "description");
    const bool ok = world != NULL && hide_replaced_nodes(base, world) && merge(base, world, false);
    cJSON_Delete(world);
    return ok;
}

bool nt_lineage_read(nt_lineage *lineage, const char *name, nt_text text,
                     const nt_picture_source *source, nt_error *error)
{
    *lineage = (nt_lineage){.files[0].text = text};
    snprintf(lineage->files[0].name, NT_WORLD_NAME_SIZE, "%s", name);
    if (!read_files(lineage, source, error)) {
        return false;
    }
    size_t i = lineage->count - 1;
    bool ok = (lineage->merged = cJSON_Duplicate(lineage->files[i].json, true)) != NULL;
    while (ok && i > 0) {
        ok = extend(lineage->merged, lineage->files[--i].json);
    }
    return ok || nt_fail_memory(error);
}

void nt_lineage_clear(nt_lineage *lineage)
{
    for (size_t i = 0; i < NT_MAX_LINEAGE; i++) {
        cJSON_Delete(lineage->files[i].json);
        free(lineage->files[i].own_text);
    }
    cJSON_Delete(lineage->merged);
}
