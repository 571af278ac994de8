#include "number.h"
#include "c_locale.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool nt_number_parse(nt_text text, double *number)
{
    char copy[128];
    text = nt_text_trim(text);
    if (text.size == 0 || text.size >= sizeof copy) {
        return false;
    }
    /* strtod alone would also take hexadecimal, "inf" and "nan". */
    for (size_t i = 0; i < text.size; i++) {
        char c = copy[i] = text.data[i];
        if ((c < '0' || c > '9') && c != '.' && c != '-' && c != '+' && c != 'e' && c != 'E') {
            return false;
        }
    }
    copy[text.size] = '\0';
    NT_USE_C_LOCALE();
    char *end;
    *number = strtod(copy, &end) + 0.0; /* -0 + 0 is 0 */
    return *end == '\0' && isfinite(*number);
}

/* Writes digits / 10^decimals. */
static void write_decimal(int64_t digits, int decimals, char *out)
{
    char reversed[NT_NUMBER_SIZE];
    int length = 0;
    for (int64_t rest = llabs(digits); rest > 0 || length <= decimals; rest /= 10) {
        reversed[length++] = (char)('0' + rest % 10);
    }
    if (digits < 0) {
        *out++ = '-';
    }
    while (length > 0) {
        if (length == decimals) {
            *out++ = '.';
        }
        *out++ = reversed[--length];
    }
    *out = '\0';
}

/* Cache keys hold short decimals, which need no printf. Up to 15 digits and their power of ten are
 * both exact, so their quotient rounds just as strtod would. */
static bool format_short_decimal(double number, char *out)
{
    double scale = 1;
    for (int decimals = 0; decimals <= 10 && fabs(number * scale) < 1e15; decimals++) {
        int64_t digits = (int64_t)(number * scale + copysign(0.5, number));
        if ((double)digits / scale == number) {
            write_decimal(digits, decimals, out);
            return true;
        }
        scale *= 10;
    }
    return false;
}

const char *nt_number_format(double number, char out[NT_NUMBER_SIZE])
{
    if (format_short_decimal(number, out)) {
        return out;
    }
    NT_USE_C_LOCALE();
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(out, NT_NUMBER_SIZE, "%.*g", digits, number);
        if (strtod(out, NULL) == number) {
            break;
        }
    }
    return out;
}
