#include "json_object.h"

#include <assert.h>
#include <math.h>

enum { MAX_KEYS = 32 };

/* One table of all the form's keys, options first, so that a typo finds the nearest of any. */
static size_t list_keys(const nt_object_form *form, nt_option keys[MAX_KEYS])
{
    assert(form->count + NT_MAX_OTHER_KEYS <= MAX_KEYS);
    size_t count = 0;
    for (; count < form->count; count++) {
        keys[count] = form->options[count];
    }
    for (const nt_json_key *key = form->others; key->name != NULL; key++) {
        keys[count++] = (nt_option){.name = key->name};
    }
    return count;
}

static bool is_blank(const cJSON *value)
{
    return cJSON_IsString(value) && nt_text_trim(nt_text_of(value->valuestring)).size == 0;
}

static bool check_required(const nt_object_form *form, const bool *given, nt_error *error)
{
    for (size_t i = 0; i < form->count; i++) {
        const nt_option *option = &form->options[i];
        if (!given[i] && option->fallback == NULL) {
            char allowed[256];
            nt_option_describe(option, allowed, sizeof allowed);
            return nt_refuse(error, option->name, "\"%s\" is missing; it must be %s", option->name,
                             allowed);
        }
    }
    return true;
}

static bool read_member(const cJSON *member, const nt_object_form *form, bool given[], void *record,
                        nt_error *error)
{
    nt_option keys[MAX_KEYS];
    nt_text name = nt_text_of(member->string);
    const nt_option *key = nt_option_find(keys, list_keys(form, keys), name, "key", error);
    if (key == NULL) {
        return false;
    }
    if (nt_text_trim(name).size != name.size) {
        return nt_refuse(error, key->name, "the key \"%s\" has spaces around it", key->name);
    }
    size_t index = (size_t)(key - keys);
    if (given[index]) {
        return nt_refuse(error, key->name, "\"%s\" is given twice, once as \"%s\"", key->name,
                         key->alias);
    }
    given[index] = !is_blank(member);
    if (!given[index] && key->fallback != NULL && *key->fallback == '\0' &&
        key->kind != NT_OPTION_TEXT) {
        return nt_refuse(error, key->name, "\"%s\" is empty; give a value, or leave it out",
                         key->name);
    }
    return index >= form->count || nt_option_read_json(key, member, record, error);
}

bool nt_read_object(const cJSON *object, const nt_object_form *form, void *record, nt_error *error)
{
    if (!cJSON_IsObject(object)) {
        return nt_refuse(error, NULL, "expected an object, in { }");
    }
    bool given[MAX_KEYS] = {false};
    nt_option_set_defaults(form->options, form->count, record);
    for (const cJSON *member = object->child; member != NULL; member = member->next) {
        if (!read_member(member, form, given, record, error)) {
            return nt_fail_at_key(error, member->string);
        }
    }
    return check_required(form, given, error);
}

bool nt_is_number_within(const cJSON *value, double limit)
{
    return cJSON_IsNumber(value) && fabs(value->valuedouble) <= limit;
}

bool nt_read_numbers(const cJSON *value, double limit, double *numbers, int count)
{
    if (!cJSON_IsArray(value) || cJSON_GetArraySize(value) != count) {
        return false;
    }
    for (const cJSON *item = value->child; item != NULL; item = item->next) {
        if (!nt_is_number_within(item, limit)) {
            return false;
        }
        *numbers++ = item->valuedouble;
    }
    return true;
}
