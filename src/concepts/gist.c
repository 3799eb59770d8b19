/* Boils a wording down with the thesaurus. */
#include "concepts/gist.h"

#include "base/characters.h"
#include "base/hash.h"
#include "vectors/cut.h"

typedef struct {
    Thesaurus thesaurus;
    Gist gist;
    bool pending_denial; /* 未 has come, and its word has not */
} Boiler;

TermId unknown_term(Text text)
{
    uint64_t hash = 0;
    text = text_without_end(text, TEXT("ー"));
    for (size_t at = 0; at < text.size;)
        hash = hash_join(hash, g_unichar_tolower(char_narrow(char_take(text, &at))));
    return (TermId)hash | 1U << 31;
}

static GistWord *last_word(Boiler *boiler)
{
    return boiler->gist.count ? &boiler->gist.words[boiler->gist.count - 1] : NULL;
}

static void push_word(Boiler *boiler, TermId term)
{
    Gist *gist = &boiler->gist;
    if (gist->count == GIST_LONGEST)
        memmove(gist->words, gist->words + 1, --gist->count * sizeof *gist->words);
    WordClass class = thesaurus_class(&boiler->thesaurus, term);
    gist->words[gist->count++] =
        (GistWord){term, TIE_NONE, class.use, class.family, boiler->pending_denial};
    gist->unable = gist->near_miss = gist->wished = false;
    boiler->pending_denial = false;
}

/* Whether `term` did its work on the word before, and so is no word of its own. */
static bool modifies_last(Boiler *boiler, TermId term)
{
    GistWord *last = last_word(boiler);
    switch (thesaurus_class(&boiler->thesaurus, term).use) {
    case USE_DENIAL:
        if (last)
            last->denied = !last->denied;
        else
            boiler->pending_denial = !boiler->pending_denial;
        return true;
    case USE_ABILITY:
        return boiler->gist.unable = true;
    case USE_WISH:
        return boiler->gist.wished = true;
    case USE_NEAR:
        return boiler->gist.near_miss = last && last->tie == TIE_NONE;
    case USE_MEASURE:
        if (last)
            last->use = USE_QUANTITY;
        return last;
    case USE_FILLER:
        if (last && boiler->pending_denial) { /* 点検未実施 */
            last->denied = !last->denied;
            boiler->pending_denial = false;
        }
        return true;
    default:
        return false;
    }
}

/* 売上が落ちる and 売上が前年を割る say no more than 減る does. */
static TermId plain_change(const Boiler *boiler, TermId term)
{
    const Gist *gist = &boiler->gist;
    bool of_quantity = gist_head(gist).use == USE_QUANTITY;
    for (const GistWord *word = gist->words; word < gist->words + gist->count; word++)
        of_quantity |= word->use == USE_QUANTITY && word->tie == TIE_SUBJECT;
    if (!of_quantity)
        return term;
    WordUse use = thesaurus_class(&boiler->thesaurus, term).use;
    const Landmarks *landmarks = boiler->thesaurus.landmarks;
    return use == USE_FALL ? landmarks->fall : use == USE_RISE ? landmarks->rise : term;
}

static void take_terms(Boiler *boiler, const TermId *terms, uint32_t count)
{
    for (uint32_t i = 0; i < count && terms[i]; i++) {
        boiler->gist.ends_in_head = !modifies_last(boiler, terms[i]);
        if (boiler->gist.ends_in_head)
            push_word(boiler, plain_change(boiler, terms[i]));
    }
}

static void take_term(Boiler *boiler, TermId term)
{
    const GistWord *last = last_word(boiler);
    const Rewrite *pair =
        last && !last->denied ? thesaurus_rewrite(&boiler->thesaurus, last->term, term) : NULL;
    boiler->gist.count -= pair != NULL;
    take_terms(boiler, pair ? pair->terms : &term, pair ? REWRITE_LONGEST : 1);
}

static Tie tie_of(Text particle)
{
    switch (char_before(particle, particle.size)) {
    case U'が':
    case U'は':
    case U'も':
        return TIE_SUBJECT;
    case U'を':
        return TIE_OBJECT;
    case U'の':
        return TIE_GENITIVE;
    default:
        return TIE_OBLIQUE;
    }
}

/* The に of 客が大幅に減る went with a filler, and leaves 客 the subject. */
static void tie_last(Boiler *boiler, Tie tie)
{
    GistWord *last = last_word(boiler);
    if (last && last->tie != TIE_SUBJECT && last->tie != TIE_OBJECT)
        last->tie = tie;
}

/* Numbers, marks and stray kana say nothing of what happened. */
static bool is_noise(const Piece *piece)
{
    gunichar first = char_at(piece->text, 0);
    return !piece->word && !char_is_kanji(first) && !char_is_katakana(first) &&
           !char_is_latin(first);
}

static void take_piece(Boiler *boiler, const Piece *piece, bool ends_text)
{
    if (piece->form == FORM_PARTICLE) {
        tie_last(boiler, tie_of(piece->text));
        return;
    }
    if (is_noise(piece))
        return;
    TermId term = piece->word ? piece->word : unknown_term(piece->text);
    const Rewrite *rewrite = thesaurus_rewrite(&boiler->thesaurus, term, 0);
    if (rewrite && !ends_text && piece->text.size == sizeof "未" - 1 &&
        thesaurus_class(&boiler->thesaurus, rewrite->terms[0]).use == USE_DENIAL) {
        boiler->pending_denial = true;
        return;
    }
    for (uint32_t i = 0; rewrite && i < REWRITE_LONGEST && rewrite->terms[i]; i++)
        take_term(boiler, rewrite->terms[i]);
    if (!rewrite)
        take_term(boiler, term);
    boiler->gist.unable |= piece->potential;
}

static void take_words(Boiler *boiler, Text text)
{
    Piece pieces[PIECE_LIMIT];
    uint32_t count = text.size ? cut_words(text, pieces) : 0;
    for (uint32_t i = 0; i < count; i++)
        take_piece(boiler, &pieces[i], i + 1 == count);
}

size_t size_before_aside(Text wording)
{
    bool wide = text_ends_with(wording, TEXT("）"));
    if (!wide && !text_ends_with(wording, TEXT(")")))
        return wording.size;
    const char *open = g_strrstr_len(wording.data, (gssize)wording.size, wide ? "（" : "(");
    return open && open > wording.data ? (size_t)(open - wording.data) : wording.size;
}

/* The thing of はさまれる（台車） is read first, so that the predicate stays the head. */
static void take_text(Boiler *boiler, Text text)
{
    size_t size = size_before_aside(text);
    take_words(boiler, text_slice(text, size, text.size));
    if (size < text.size && boiler->gist.count)
        last_word(boiler)->tie = TIE_OBLIQUE;
    take_words(boiler, text_slice(text, 0, size));
}

Gist gist_of(Text first, Text second)
{
    Boiler boiler = {thesaurus_builtin()};
    take_text(&boiler, first);
    if (boiler.gist.count && second.size)
        last_word(&boiler)->tie = TIE_SUBJECT;
    take_text(&boiler, second);
    if (!boiler.gist.count && (first.size || second.size))
        boiler.gist.words[boiler.gist.count++] =
            (GistWord){unknown_term(second.size ? second : first), .use = USE_FILLER,
                       .denied = boiler.pending_denial};
    boiler.gist.unable &= gist_head(&boiler.gist).denied;
    return boiler.gist;
}

uint64_t gist_key(const Gist *gist)
{
    uint64_t key = 1 + gist->unable + 2 * gist->near_miss + 4 * gist->wished;
    for (uint32_t i = 0; i < gist->count; i++)
        key = hash_join(key, (uint64_t)gist->words[i].term << 1 | gist->words[i].denied);
    return key | 1;
}

bool gist_has_term(const Gist *gist, TermId term)
{
    for (uint32_t i = 0; i < gist->count; i++) {
        if (gist->words[i].term == term)
            return true;
    }
    return false;
}

int gist_find(const Gist *gist, const Gist *part)
{
    for (int at = gist->count - part->count; at >= 0 && part->count; at--) {
        int same = 0;
        while (same < part->count && gist->words[at + same].term == part->words[same].term)
            same++;
        if (same == part->count)
            return at;
    }
    return -1;
}

void gist_replace(Gist *gist, uint32_t at, const Gist *part, const Gist *with)
{
    uint32_t count = part->count;
    GistWord words[2 * GIST_LONGEST];
    uint32_t after = gist->count - at - count;
    uint32_t total = at + with->count + after;
    memcpy(words, gist->words, at * sizeof *words);
    memcpy(words + at, with->words, with->count * sizeof *words);
    memcpy(words + at + with->count, gist->words + at + count, after * sizeof *words);
    GistWord *last = &words[at + with->count - 1];
    last->tie = gist->words[at + count - 1].tie;
    last->denied ^= gist->words[at + count - 1].denied != gist_head(part).denied;
    gist->count = (uint8_t)MIN(total, GIST_LONGEST);
    memcpy(gist->words, words + total - gist->count, gist->count * sizeof *words);
}

Pole gist_pole(const Gist *gist)
{
    GistWord head = gist_head(gist);
    return (Pole){head.family ? head.family / 2 : hash_join(head.term, 0),
                  head.family % 2 != head.denied};
}

Stance gist_stance(const Gist *gist)
{
    Pole state = gist_pole(gist);
    state.low ^= gist->wished;
    Pole thing = gist_is_graded(gist)
                     ? (Pole){hash_join(gist->words[gist->count - 2].term, 1), state.low}
                     : state;
    return (Stance){{state, thing}};
}

bool stances_clash(Stance first, Stance second)
{
    for (size_t i = 0; i < G_N_ELEMENTS(first.poles); i++) {
        if (first.poles[i].scale == second.poles[i].scale &&
            first.poles[i].low != second.poles[i].low)
            return true;
    }
    return false;
}

uint32_t gist_attribute(const Gist *gist)
{
    GistWord head = gist_head(gist);
    bool is_lacking = !head.family && (head.denied || gist->wished);
    if (is_lacking || head.family / 2 == FAMILY_AMOUNT / 2)
        return FAMILY_AMOUNT / 2;
    return head.family >= FAMILY_HEIGHT && head.family < ATTRIBUTE_FAMILY_LIMIT ? head.family / 2
                                                                                : 0;
}
