#include "text.h"

#include <locale.h>
#include <pthread.h>
#include <stdlib.h>
#include <wchar.h>
#include <wctype.h>

enum { LONGEST = 255 };

static locale_t unicode;

static void load_unicode(void)
{
    unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

/* Capitals, since a letter may have two small forms, as sigma has. False if it is not UTF-8. */
static bool fold(const char *text, wchar_t folded[LONGEST + 1])
{
    const size_t length = mbstowcs(folded, text, LONGEST + 1);
    for (size_t i = 0; length <= LONGEST && i < length; i++) {
        folded[i] = (wchar_t)towupper((wint_t)folded[i]);
    }
    return length <= LONGEST;
}

bool nt_text_holds(const char *whole, const char *part)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_unicode);
    wchar_t texts[2][LONGEST + 1];
    locale_t host = uselocale(unicode);
    const bool holds =
        fold(whole, texts[0]) && fold(part, texts[1]) && wcsstr(texts[0], texts[1]) != NULL;
    uselocale(host);
    return holds;
}
