/* Made-up names. The world is divided among languages, each with a few sounds of its own that it
 * favours in order, rules for a syllable, and endings that its names share. */
#include "survey.h"

#include <stdio.h>
#include <string.h>

enum { MOST_LANGUAGES = 16, MOST_SOUNDS = 10, ENDINGS = 3, WORD_SIZE = 32 };
#define VOWELS "aeiouy"

enum { SHORTEST_WORD = 3, LONGEST_WORD = 10 };

#define LANGUAGE_WIDTH 2.5e6 /* m of the world's width for each */
#define LEAST_OCEAN 1.5e13   /* m²: the Arctic's */
#define LEAST_SEA 2e11
#define LEAST_GULF 5e9
#define LEAST_MOUNTAINS 1e9 /* m²: a smaller range is hills */

/* ---- Chance ---- */

/* SplitMix64 (Steele, Lea and Flood, 2014). */
static uint32_t roll(uint64_t *state, size_t sides)
{
    uint64_t x = *state += 0x9e3779b97f4a7c15U;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9U;
    x = (x ^ x >> 27) * 0x94d049bb133111ebU;
    return (uint32_t)((x ^ x >> 31) % sides);
}

static bool happens(uint64_t *state, uint32_t percent)
{
    return roll(state, 100) < percent;
}

/* ---- Languages ---- */

typedef struct {
    size_t count;
    const char *at[MOST_SOUNDS];
} sounds;

typedef struct {
    double home[2];
    sounds consonants, clusters, vowels, codas;
    uint32_t open_start, clustering, closing, length; /* percentages */
    char endings[ENDINGS][WORD_SIZE];
} language;

/* Each language has a few of the rarer sounds, for colour. */
static const char *const plain_consonants[] = {"k", "t", "m", "n", "l", "r", "s",
                                               "p", "b", "d", "g", "h", "v"};
static const char *const rare_consonants[] = {"w",  "y",  "z",  "f",  "j",  "c", "sh",
                                              "ch", "th", "kh", "zh", "ts", "qu"};
static const char *const clusters[] = {"br", "dr", "gr", "kr", "tr", "pr", "fr", "thr", "bl", "gl",
                                       "kl", "fl", "sk", "st", "sv", "sl", "gw", "kw",  "ny"};
static const char *const vowels[] = {"a", "a", "a", "e", "e", "i", "i", "o", "o", "u", "u"};
static const char *const diphthongs[] = {"ai", "au", "ei", "ia", "io", "ou",
                                         "ua", "ae", "oa", "ie", "aa", "y"};
static const char *const codas[] = {"n", "n", "r",  "r",  "l",  "l", "s", "m",
                                    "k", "t", "sh", "th", "ng", "d", "z"};

#define BORROW(own, pool, count, state) borrow(own, pool, NT_COUNT(pool), count, state)

/* Adds `count` different items of the pool. */
static void borrow(sounds *own, const char *const *pool, size_t size, size_t count, uint64_t *state)
{
    for (uint32_t taken = 0; count > 0;) {
        const uint32_t k = roll(state, size);
        if ((taken >> k & 1) == 0) {
            taken |= 1U << k;
            own->at[own->count++] = pool[k];
            count--;
        }
    }
}

/* The earlier ones are the likelier. */
static const char *utter(const sounds *from, uint64_t *state)
{
    const uint32_t one = roll(state, from->count);
    const uint32_t other = roll(state, from->count);
    return from->at[one < other ? one : other];
}

static void add_syllable(const language *own, nt_writer *word, bool is_last, uint64_t *state)
{
    const bool is_first = word->length == 0;
    if (!is_first || !happens(state, own->open_start)) {
        const bool follows_vowel = is_first || strchr(VOWELS, word->data[word->length - 1]);
        const bool is_cluster = follows_vowel && happens(state, own->clustering);
        nt_write(word, utter(is_cluster ? &own->clusters : &own->consonants, state));
    }
    nt_write(word, utter(&own->vowels, state));
    if (happens(state, is_last ? 2 * own->closing : own->closing)) {
        nt_write(word, utter(&own->codas, state));
    }
}

static void invent_language(language *own, uint64_t *state)
{
    *own = (language){0};
    own->home[0] = roll(state, 1000) / 1000.0;
    own->home[1] = 0.25 + roll(state, 500) / 1000.0;
    BORROW(&own->consonants, plain_consonants, 7, state);
    BORROW(&own->consonants, rare_consonants, MOST_SOUNDS - 7, state);
    const uint32_t favourite = roll(state, MOST_SOUNDS);
    own->consonants.at[1] = own->consonants.at[favourite];
    BORROW(&own->clusters, clusters, 3, state);
    BORROW(&own->vowels, vowels, 5, state);
    BORROW(&own->vowels, diphthongs, roll(state, 3), state);
    BORROW(&own->codas, codas, 2 + roll(state, 3), state);
    own->open_start = 5 + roll(state, 25);
    own->clustering = happens(state, 50) ? 20 : 0;
    own->closing = 12 * roll(state, 4);
    own->length = 10 + roll(state, 50);
    for (int k = 0; k < ENDINGS; k++) {
        nt_writer ending = nt_writer_on(own->endings[k], WORD_SIZE);
        nt_write(&ending, utter(&own->consonants, state));
        nt_write(&ending, utter(&own->vowels, state));
        nt_write(&ending, happens(state, 2 * own->closing) ? utter(&own->codas, state) : "");
    }
}

static const language *language_at(const nt_gazetteer *all, const language *languages, int count,
                                   const double at[2])
{
    const language *nearest = languages;
    for (const language *other = languages; other < languages + count; other++) {
        if (nt_map_distance(all, at, other->home) < nt_map_distance(all, at, nearest->home)) {
            nearest = other;
        }
    }
    return nearest;
}

/* ---- Words ---- */

/* Parts of English obscenities and slurs, as they are spelt or sound. They are in ROT13, so that
 * nobody has to read them. */
static const char unwanted[] =
    "noob nob nany nahf nefr nff onfgneq ovpu ovgpu obare obbo ohttre puvap puvax pyvg pbpx pbx "
    "pbba penc phz phag qntb qnza qnexv qnexl qvpx qvx qvxr qvyq qlxr snt snc sneg shp shx shd "
    "tvc tbyyv tbbx tlc unznf uror uvgyre ubzb ubax ubbe uber wnc wrj wvtno wvf wvm xnssve xnsve "
    "xnvx xvx xyvg xbpx xbx xbba xenc xenhg xhyv xhz xhag xlx ynovn yrfo zvys zbat zbeba angfv "
    "anmv artr arte avt avc betl bfnzn cnxv crqb crarf cravf crei cuhx cvavf cvf cbb cbea cevpx "
    "cevx chor chov chf chgn dhrre dhvz encr encv ergneq fnzob fngna fpebg frzra frk funt fung "
    "fuvg fulg fxnax fynt fynir fyhg fzhg fbqbz fcnf fcnm fcrez fcvp fcvx fchax fdhn fhpx fhx "
    "gneq gvg genav genaal gheq gjng intv ihyi jnax jrgo jube jbt jbc lvq";

static bool is_decent(const char *word)
{
    char turned[WORD_SIZE] = "";
    for (size_t i = 0; word[i] != '\0'; i++) {
        turned[i] = (char)('a' + (word[i] - 'a' + 13) % 26);
    }
    nt_text rest = nt_text_of(unwanted);
    nt_text part;
    bool goes_on = true;
    while (goes_on) {
        goes_on = nt_text_take(&rest, " ", &part);
        if (memmem(turned, strlen(turned), part.data, part.size) != NULL) {
            return false;
        }
    }
    return true;
}

/* Whether one syllable may end with the first of these letters, and the next start with the second.
 */
static bool may_meet(char coda, char onset)
{
    return strchr(VOWELS, coda) || strchr(VOWELS, onset) || strchr("rl", onset) ||
           (onset == 'h' ? strchr("sctkz", coda) != NULL
                         : strchr("lmnrs", coda) || strchr("wvs", onset) || (coda == onset));
}

/* It has no long run of consonants or of vowels, and does not stutter. */
static bool is_easy(const char *word)
{
    const size_t length = strlen(word);
    for (size_t i = 0; i + 1 < length; i++) {
        const size_t consonants = strcspn(&word[i], VOWELS);
        const bool has_digraph = memchr(&word[i], 'h', consonants) != NULL;
        if (consonants > 2U + has_digraph || strspn(&word[i], VOWELS) > 2 ||
            !may_meet(word[i], word[i + 1]) || strncmp(&word[i], &word[i + 2], 2) == 0 ||
            (i + 6 <= length && memcmp(&word[i], &word[i + 3], 3) == 0) ||
            strncmp(&word[i], "uu", 2) == 0 || strncmp(&word[i], "yy", 2) == 0) {
            return false;
        }
    }
    return length >= SHORTEST_WORD && length <= LONGEST_WORD;
}

/* Returns whether it is fit to use. */
static bool coin_word(const language *own, char word[WORD_SIZE], uint64_t *state)
{
    const bool has_ending = happens(state, 45);
    const int syllables = 1 + !has_ending + happens(state, own->length);
    nt_writer writer = nt_writer_on(word, WORD_SIZE);
    for (int k = 1; k <= syllables; k++) {
        add_syllable(own, &writer, k == syllables && !has_ending, state);
    }
    nt_write(&writer, has_ending ? own->endings[roll(state, ENDINGS)] : "");
    const bool is_fit = is_easy(word) && is_decent(word);
    word[0] = (char)(word[0] - 'a' + 'A');
    return is_fit;
}

/* ---- Names ---- */

typedef struct {
    const char *before, *after;
} title;

static title title_of(const nt_named_place *place, double width, uint64_t *state)
{
    const double area = place->size * width * width;
    switch (place->kind) {
    case NT_PLACE_SEA:
        return area >= LEAST_OCEAN ? (title){"", " Ocean"}
               : area >= LEAST_SEA
                   ? (happens(state, 70) ? (title){"", " Sea"} : (title){"Sea of ", ""})
               : area >= LEAST_GULF ? (title){"Gulf of ", ""}
                                    : (title){"", " Bay"};
    case NT_PLACE_RANGE:
        return (title){"", area < LEAST_MOUNTAINS || place->is_low ? " Hills"
                           : happens(state, 60)                    ? " Mountains"
                                                                   : " Range"};
    case NT_PLACE_PEAK:
        return (title){"Mount ", ""};
    case NT_PLACE_LAKE:
        return (title){"Lake ", ""};
    default:
        return (title){"", ""};
    }
}

/* Of all places, only those of one kind are kept apart. */
static bool is_taken(const nt_gazetteer *all, const nt_named_place *place, const char *name)
{
    for (const nt_named_place *other = &all->places[1]; other <= &all->places[all->count];
         other++) {
        if (other->kind == place->kind && other->name[0] == name[0] &&
            strcmp(other->name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* A name follows from its place's id, so it outlasts changes elsewhere. If a language runs short of
 * words, the next lends its own. */
void nt_make_up_names(nt_gazetteer *all, const nt_spec *spec)
{
    enum { TRIES_IN_A_LANGUAGE = 100 };
    const double width = spec->world->width;
    const int count = (int)fmin(ceil(width / LANGUAGE_WIDTH), MOST_LANGUAGES);
    const uint64_t seed = (uint64_t)spec->field.seed * 0xd1342543de82ef95U;
    language languages[MOST_LANGUAGES];
    for (int k = 0; k < MOST_LANGUAGES; k++) {
        invent_language(&languages[k], &(uint64_t){seed - 1 - (uint64_t)k});
    }
    for (nt_named_place *place = &all->places[1]; place <= &all->places[all->count]; place++) {
        const ptrdiff_t own = language_at(all, languages, count, place->at) - languages;
        uint64_t state = seed + (uint64_t)place->id;
        const title around = title_of(place, width, &state);
        for (int tries = 0; place->name[0] == '\0'; tries++) {
            char word[WORD_SIZE];
            char name[sizeof place->name];
            const bool is_fit = coin_word(
                &languages[(own + tries / TRIES_IN_A_LANGUAGE) % MOST_LANGUAGES], word, &state);
            snprintf(name, sizeof name, "%s%s%s", around.before, word, around.after);
            if (is_fit && !is_taken(all, place, name)) {
                memcpy(place->name, name, sizeof name);
            }
        }
    }
}
