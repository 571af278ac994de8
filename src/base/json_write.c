#include "c_locale.h"
#include "json.h"
#include "number.h"

#include <stdio.h>
#include <string.h>

cJSON *nt_json_number(double number)
{
    return cJSON_CreateRaw(NT_NUMBER(number));
}

nt_json nt_json_begin(bool *failed)
{
    cJSON *root = cJSON_CreateObject();
    *failed = root == NULL;
    return (nt_json){root, failed};
}

bool nt_json_finish(nt_json root, nt_bytes *text, nt_error *error)
{
    NT_USE_C_LOCALE();
    char *printed = *root.failed ? NULL : cJSON_Print(root.item);
    cJSON_Delete(root.item);
    if (printed == NULL) {
        return nt_fail_memory(error);
    }
    *text = (nt_bytes){(uint8_t *)printed, strlen(printed)};
    return true;
}

nt_json nt_put(nt_json parent, const char *key, cJSON *item)
{
    bool added = parent.item != NULL && (key != NULL ? cJSON_AddItemToObject(parent.item, key, item)
                                                     : cJSON_AddItemToArray(parent.item, item));
    if (!added) {
        cJSON_Delete(item);
        *parent.failed = true;
    }
    return (nt_json){added ? item : NULL, parent.failed};
}

nt_json nt_put_object(nt_json parent, const char *key)
{
    return nt_put(parent, key, cJSON_CreateObject());
}

nt_json nt_put_array(nt_json parent, const char *key)
{
    return nt_put(parent, key, cJSON_CreateArray());
}

void nt_put_string(nt_json parent, const char *key, const char *string)
{
    nt_put(parent, key, cJSON_CreateString(string));
}

void nt_put_number(nt_json parent, const char *key, double number)
{
    nt_put(parent, key, nt_json_number(number));
}

void nt_put_numbers(nt_json parent, const char *key, const double *numbers, size_t count)
{
    nt_json array = nt_put_array(parent, key);
    for (size_t i = 0; i < count; i++) {
        nt_put_number(array, NULL, numbers[i]);
    }
}

void nt_put_colour(nt_json parent, const char *key, const uint8_t rgb[3])
{
    char colour[sizeof "#rrggbb"];
    snprintf(colour, sizeof colour, "#%02x%02x%02x", rgb[0], rgb[1], rgb[2]);
    nt_put_string(parent, key, colour);
}
