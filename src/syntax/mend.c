/* Gives a morpheme another entry where its neighbours show the tagger's choice to be wrong. */
#include "syntax/mend.h"

#include "base/characters.h"
#include "base/cut.h"

enum {
    CHARACTER = 3,       /* bytes, of kana and common kanji */
    LONGEST_COINED = 60, /* bytes */
    PURPOSE_REACH = 8,   /* morphemes between 取りに and its 行く */
};

static const Text NASHI =
    TEXT_CELL("形容詞,*,イ形容詞アウオ段,文語基本形,ない,なし,代表表記:無い/ない");

typedef struct {
    TagLexicon *lexicon;
    const WordClasses *classes;
    const Morpheme *first;
    const Morpheme *end;
    uint32_t written_size; /* of the sentence */
} Mender;

static bool is(const Morpheme *morpheme, Text surface)
{
    return text_equal(morpheme->surface, surface);
}

static bool has_form(const Morpheme *morpheme, Text inflection)
{
    return text_equal(morpheme->entry->inflection, inflection);
}

static bool has_trait(const Mender *mender, const Morpheme *morpheme, WordTraits traits)
{
    Text canonical = morpheme->entry->canonical;
    return word_classes_find(mender->classes, morpheme->lemma, text_cut(&canonical, '/')) & traits;
}

static bool is_suru(const Mender *mender, const Morpheme *morpheme)
{
    return morpheme->entry->inflection.size && has_trait(mender, morpheme, TRAIT_SURU);
}

/* Whether a mark or the end of the sentence follows. */
static bool pauses(const Mender *mender, const Morpheme *morpheme)
{
    if (morpheme + 1 == mender->end)
        return true;
    Subpos next = morpheme[1].entry->subpos;
    return next == SUBPOS_PERIOD || next == SUBPOS_COMMA || next == SUBPOS_SPACE;
}

static void set_entry(Morpheme *morpheme, const Entry *entry)
{
    morpheme->entry = entry;
    morpheme->lemma = entry->unknown ? morpheme->surface : entry->lemma;
}

static void retag(const Mender *mender, Morpheme *morpheme, Text features)
{
    set_entry(morpheme, lexicon_coin(mender->lexicon, features));
}

/* An entry with those four tags, whose lemma is `stem` and `ending`. */
static const Entry *coin(const Mender *mender, const char *tags, Text stem, const char *ending,
                         Text reading, const char *note, const Entry *verb)
{
    char features[8 * LONGEST_COINED];
    g_snprintf(features, sizeof features, "%s,%.*s%s,%.*s,%s", tags, TEXT_ARGS(stem), ending,
               TEXT_ARGS(reading.size ? reading : TEXT("*")), note);
    return lexicon_derive(mender->lexicon, text_of(features), verb);
}

static void make_noun_of(const Mender *mender, Morpheme *stem, const Entry *verb)
{
    set_entry(stem, coin(mender, "名詞,普通名詞,*,*", stem->surface, "", stem->entry->reading,
                         "連用形名詞化", verb));
}

/* Whether only a noun can follow: 窃盗の疑い, この動き, 大きな揺れ. */
static bool awaits_noun(const Morpheme *morpheme)
{
    const Entry *entry = morpheme->entry;
    return entry->pos == POS_ADNOMINAL || entry->subpos == SUBPOS_ADNOMINAL_DEMONSTRATIVE ||
           (entry->pos == POS_PARTICLE && is(morpheme, TEXT("の"))) ||
           text_ends_with(entry->inflection, TEXT("連体形"));
}

/* Before に, は and も a stem may still be a verb: 買いに行く, お帰りになる, 落ちはしない. */
static bool keeps_verb(const Mender *mender, const Morpheme *particle)
{
    const Morpheme *next = particle + 1;
    if (!is(particle, TEXT("に")))
        return next == mender->end || is_suru(mender, next) ||
               text_equal(next->lemma, TEXT("しる")) || text_equal(next->lemma, TEXT("ない"));
    /* The place may come between: 取りに倉庫へ行く. */
    for (; next < mender->end && next <= particle + PURPOSE_REACH; next++) {
        if (next->entry->pos == POS_VERB || next->entry->subpos == SUBPOS_VERB_SUFFIX)
            return has_trait(mender, next, TRAIT_MOTION) || text_equal(next->lemma, TEXT("なる")) ||
                   text_starts_with(next->surface, TEXT("行っ"));
    }
    return true;
}

/* The あり and なし of a note. */
static bool tells_presence(const Morpheme *word)
{
    return is(word, TEXT("あり")) || is(word, TEXT("なし")) || is(word, TEXT("有り")) ||
           is(word, TEXT("無し"));
}

/* The dictionary lists no noun that is spelled like a verb's stem: 動きが, 疑いで, 腫れなし,
 * 軽い痛み。 */
static bool is_stem_used_as_noun(const Mender *mender, const Morpheme *stem)
{
    const Morpheme *previous = stem > mender->first ? stem - 1 : NULL;
    const Morpheme *next = stem + 1;
    if (text_equal(stem->lemma, TEXT("する")))
        return false;
    if (next == mender->end || (next + 1 == mender->end && next->entry->subpos == SUBPOS_PERIOD))
        return previous && (awaits_noun(previous) || has_form(previous, TEXT("基本形")));
    if (next->entry->pos == POS_COPULA || tells_presence(next))
        return true;
    if (next->entry->subpos == SUBPOS_VERBAL_NOUN)
        return has_trait(mender, next, TRAIT_OCCURRING) &&
               !(previous && (is(previous, TEXT("が")) || is(previous, TEXT("を"))));
    if (next->entry->pos != POS_PARTICLE || is(next, TEXT("ながら")) || is(next, TEXT("つつ")))
        return false;
    if (previous && awaits_noun(previous))
        return true;
    if (is(next, TEXT("に")) || is(next, TEXT("は")) || is(next, TEXT("も")))
        return !(previous && is(previous, TEXT("を"))) && !keeps_verb(mender, next);
    return next->entry->subpos == SUBPOS_CASE_PARTICLE || is(next, TEXT("が")) ||
           is(next, TEXT("の")) || is(next, TEXT("や")) || is(next, TEXT("など"));
}

/* The dictionary lacks 逆走 and 帰社, and makes them up from the roots of 走る and 帰す. But 挟れた
 * is a verb that lacks its okurigana. */
static bool is_bound_kanji(const Mender *mender, const Morpheme *root)
{
    const Morpheme *next = root + 1;
    return next == mender->end || next->entry->subpos != SUBPOS_VERB_SUFFIX ||
           is_suru(mender, next) || is(next, TEXT("さ"));
}

static void bind_kanji(const Mender *mender, Morpheme *root)
{
    set_entry(root, coin(mender, "名詞,サ変名詞,*,*", root->surface, "", root->entry->reading,
                         NOTE_BOUND_KANJI, NULL));
}

/* The tagger takes the 付け of 締め付けが for the imperative of 付く, not the stem of 付ける. A
 * real order is short, and takes no case particle. */
static bool is_no_order(const Mender *mender, const Morpheme *order)
{
    const Morpheme *next = order + 1;
    if (order > mender->first &&
        (order[-1].entry->pos == POS_NOUN || order[-1].entry->pos == POS_PREFIX))
        return true; /* 油漏れ, 仮止め */
    if (pauses(mender, order))
        return order->surface.size >= sizeof "見合わせ" - 1 &&
               text_ends_with(order->surface, TEXT("せ"));
    const Entry *entry = next->entry;
    if (entry->pos == POS_PARTICLE || entry->pos == POS_COPULA)
        return entry->subpos != SUBPOS_FINAL_PARTICLE && !is(next, TEXT("と")) &&
               !is(next, TEXT("って"));
    return entry->pos == POS_NOUN || entry->pos == POS_PREFIX ||
           (entry->pos == POS_VERB && has_form(next, TEXT("基本連用形"))) ||
           is_suru(mender, next) || is(next, TEXT("さ")) ||
           (entry->pos == POS_SUFFIX && !entry->inflection.size) || tells_presence(next);
}

/* The いい of 景色がいい is not that of いいます. */
static bool is_good(const Mender *mender, const Morpheme *verb)
{
    if (!is(verb, TEXT("いい")) || verb + 1 == mender->end)
        return is(verb, TEXT("いい"));
    const Entry *next = verb[1].entry;
    if (verb > mender->first && is(verb - 1, TEXT("と"))) /* あるといいな, but 山といい、 */
        return next->subpos != SUBPOS_COMMA && next->pos != POS_NOUN && next->pos != POS_SUFFIX &&
               next->pos != POS_VERB;
    return next->pos != POS_SUFFIX && next->pos != POS_VERB;
}

static void mend_imperative(const Mender *mender, Morpheme *verb)
{
    const char *tags = "動詞,*,母音動詞,基本連用形";
    Text reading = verb->entry->reading;
    if (verb + 1 < mender->end && text_equal(verb[1].lemma, TEXT("ない")) &&
        !tells_presence(verb + 1))
        set_entry(verb, coin(mender, tags, verb->surface, "る", reading, "可能動詞",
                             NULL)); /* 気づけない */
    else if (is_no_order(mender, verb))
        make_noun_of(mender, verb, coin(mender, tags, verb->surface, "る", reading, "*", NULL));
}

/* 腫れなし and 痛みの訴えなく have a noun, and なさすぎる an adjective. */
static void mend_irrealis(const Mender *mender, Morpheme *verb)
{
    bool owned = verb > mender->first && is(verb - 1, TEXT("の")) && is(verb + 1, TEXT("なく")) &&
                 (verb + 2 == mender->end || !verb[2].entry->inflection.size);
    if ((owned || tells_presence(verb + 1)) &&
        text_equal(verb->entry->conjugation, TEXT("母音動詞")))
        make_noun_of(mender, verb, verb->entry);
    else if ((is(verb, TEXT("なさ")) || is(verb, TEXT("無さ"))) &&
             has_trait(mender, verb + 1, TRAIT_ASPECT))
        retag(mender, verb, TEXT("形容詞,*,イ形容詞アウオ段,語幹,ない,なさ,代表表記:無い/ない"));
}

static void mend_verb(const Mender *mender, Morpheme *verb)
{
    const Entry *entry = verb->entry;
    if (has_form(verb, TEXT("基本連用形"))) {
        if (is_good(mender, verb))
            retag(mender, verb, TEXT("形容詞,*,イ形容詞イ段,基本形,いい,いい,代表表記:良い/よい"));
        else if (is_stem_used_as_noun(mender, verb))
            make_noun_of(mender, verb, entry);
    } else if (has_form(verb, TEXT("未然形"))) {
        if (verb + 1 < mender->end)
            mend_irrealis(mender, verb);
    } else if (has_form(verb, TEXT("語幹"))) {
        if (is_bound_kanji(mender, verb))
            bind_kanji(mender, verb);
    } else if (has_form(verb, TEXT("命令形"))) {
        if (text_starts_with(entry->conjugation, TEXT("子音")) &&
            !text_ends_with(verb->surface, TEXT("い")))
            mend_imperative(mender, verb);
    }
}

/* After a rare noun the tagger misses the verb of 逸走し, 再築され and 異音あり, and having taken a
 * noun for a verb it takes the が after it for "but". */
static void mend_after_noun(const Mender *mender, Morpheme *word)
{
    const Entry *entry = word->entry;
    if (entry->subpos == SUBPOS_CONJUNCTIVE_PARTICLE && is(word, TEXT("が")))
        retag(mender, word, TEXT("助詞,格助詞,*,*,が,が,*"));
    else if (entry->pos == POS_PARTICLE && is(word, TEXT("し")))
        retag(mender, word, TEXT("動詞,*,サ変動詞,基本連用形,する,し,代表表記:する/する"));
    else if (is(word, TEXT("さ")) && entry->inflection.size &&
             !text_equal(word->lemma, TEXT("する")))
        retag(mender, word, TEXT("動詞,*,サ変動詞,未然形,する,さ,代表表記:する/する"));
    else if (is(word, TEXT("なし")) && entry->pos != POS_ADJECTIVE && pauses(mender, word))
        retag(mender, word, NASHI);
}

static bool takes_particle(const Mender *mender, const Morpheme *word)
{
    return word + 1 < mender->end &&
           (word[1].entry->pos == POS_PARTICLE || word[1].entry->pos == POS_COPULA);
}

/* 異常な｜し is 異常｜なし. */
static void recut_nashi(const Mender *mender, Morpheme *word)
{
    Morpheme *stem = word - 1;
    if (word->begin < stem->begin + stem->surface.size)
        return;
    stem->surface.size -= CHARACTER;
    set_entry(stem,
              coin(mender, "名詞,普通名詞,*,*", stem->surface, "", TEXT(""), NOTE_RECUT, NULL));
    word->surface = (Text){word->surface.data - CHARACTER, word->surface.size + CHARACTER};
    word->begin = stem->begin + (uint32_t)stem->surface.size;
    retag(mender, word, NASHI);
}

/* In western dialects けん is "because": 降ったけん帰る, but not 起きたけん怠感. */
static bool is_dialect_because(const Mender *mender, const Morpheme *word)
{
    return is(word, TEXT("けん")) &&
           (has_form(word - 1, TEXT("タ形")) || has_form(word - 1, TEXT("基本形"))) &&
           (pauses(mender, word) || (word[1].entry->pos == POS_VERB && !is_suru(mender, word + 1) &&
                                     !has_form(word + 1, TEXT("語幹"))));
}

static void mend_in_context(const Mender *mender, Morpheme *word)
{
    const Morpheme *previous = word - 1;
    const Entry *before = previous->entry;
    Pos pos = word->entry->pos;
    if (pos == POS_NOUN && is(word, TEXT("あり")) && !takes_particle(mender, word))
        retag(mender, word, TEXT("動詞,*,子音動詞ラ行,基本連用形,ある,あり,代表表記:有る/ある"));
    else if (is(word, TEXT("おり")) && pos == POS_NOUN &&
             text_ends_with(before->inflection, TEXT("テ形")))
        retag(mender, word,
              TEXT("接尾辞,動詞性接尾辞,子音動詞ラ行,基本連用形,おる,おり,代表表記:居る/おる"));
    else if (pos == POS_PARTICLE && is(word, TEXT("より")) && is(previous, TEXT("に")))
        retag(mender, word, TEXT("動詞,*,子音動詞ラ行,基本連用形,よる,より,代表表記:因る/よる"));
    else if (pos == POS_NOUN && is(word, TEXT("多く")) && !takes_particle(mender, word) &&
             before->pos != POS_NOUN && !awaits_noun(previous))
        retag(mender, word,
              TEXT("形容詞,*,イ形容詞アウオ段,基本連用形,多い,多く,代表表記:多い/おおい"));
    else if (pos == POS_NOUN && is(word, TEXT("よい")))
        retag(mender, word, TEXT("形容詞,*,イ形容詞アウオ段,基本形,よい,よい,代表表記:良い/よい"));
    else if (pos == POS_SUFFIX && is(word, TEXT("当たり")) && before->pos == POS_ADJECTIVE)
        retag(mender, word,
              TEXT("動詞,*,子音動詞ラ行,基本連用形,当たる,あたり,代表表記:当たる/あたる"));
    else if (pos == POS_NOUN && is_dialect_because(mender, word))
        retag(mender, word, TEXT("助詞,接続助詞,*,*,けん,けん,*"));
    else if (is(word, TEXT("し")) && has_form(previous, TEXT("ダ列基本連体形")))
        recut_nashi(mender, word);
    else if (before->pos == POS_NOUN ||
             (before->pos == POS_ADJECTIVE && has_form(previous, TEXT("語幹"))))
        mend_after_noun(mender, word);
}

/* The tags of the verb that a word in katakana makes with the morpheme after it (バグった,
 * サボらない), or NULL. */
static const char *find_loan_verb(const Mender *mender, const Morpheme *word)
{
    const Morpheme *next = word + 1;
    if (word->entry->pos != POS_NOUN || next == mender->end ||
        next->surface.size > 2 * (size_t)CHARACTER ||
        !char_is_katakana(char_at(word->surface, 0)) || word->surface.size > LONGEST_COINED)
        return NULL;
    bool helped = next + 1 < mender->end && next[1].entry->pos == POS_SUFFIX &&
                  next[1].entry->inflection.size;
    if (is(next, TEXT("った")))
        return "動詞,*,子音動詞ラ行,タ形";
    if (is(next, TEXT("る")))
        return "動詞,*,子音動詞ラ行,基本形";
    if (is(next, TEXT("って")) && (helped || next->entry->pos == POS_SUFFIX))
        return "動詞,*,子音動詞ラ行,タ系連用テ形";
    return is(next, TEXT("り")) ? "動詞,*,子音動詞ラ行,基本連用形" : NULL;
}

/* MeCab takes a kanji above U+FFFF (𩸽) and the letter of Ａ様, Ｕ字 or Ｏリング for symbols. */
static bool is_no_symbol(const Mender *mender, const Morpheme *word)
{
    gunichar character = char_at(word->surface, 0);
    if (!char_is_latin(character) || word + 1 == mender->end)
        return char_is_kanji(character);
    gunichar next = char_at(word[1].surface, 0);
    return char_is_katakana(next) || char_in(next, U"字型形鋼") ||
           has_trait(mender, word + 1, TRAIT_TITLE);
}

/* 臭いが取れない has a noun, and 部屋は臭いが安い an adjective. */
static bool is_smell(const Mender *mender, const Morpheme *word)
{
    if (!is(word, TEXT("臭い")) || word + 1 == mender->end ||
        !(is(word + 1, TEXT("が")) || is(word + 1, TEXT("を"))))
        return false;
    return word == mender->first || !(is(word - 1, TEXT("が")) || is(word - 1, TEXT("は")));
}

/* The の that lets the tagger read ないです was never written. */
static bool is_respelled_desu(const Mender *mender, const Morpheme *word)
{
    uint32_t end = word + 1 < mender->end ? word[1].begin : mender->written_size;
    return is(word, TEXT("のです")) && end - word->begin < word->surface.size;
}

static void mend_word(const Mender *mender, Morpheme *word)
{
    if (word > mender->first)
        mend_in_context(mender, word);
    const Entry *entry = word->entry;
    if (entry->pos == POS_VERB) {
        mend_verb(mender, word);
    } else if (entry->pos == POS_ADJECTIVE && word->surface.size == CHARACTER &&
               word + 1 < mender->end && text_equal(word[1].lemma, TEXT("する")) &&
               has_form(word, TEXT("語幹"))) {
        bind_kanji(mender, word); /* 昇温する */
        if (word > mender->first && word[-1].entry->subpos == SUBPOS_PERSON_NAME &&
            word[-1].surface.size == CHARACTER)
            bind_kanji(mender, word - 1);
    } else if (entry->pos == POS_ADJECTIVE && is_smell(mender, word)) {
        retag(mender, word,
              TEXT("名詞,普通名詞,*,*,臭い,におい,代表表記:臭い/におい カテゴリ:抽象物"));
    } else if (entry->pos == POS_AUXILIARY && is_respelled_desu(mender, word)) {
        word->surface = text_slice(word->surface, CHARACTER, word->surface.size);
        retag(mender, word, TEXT("判定詞,*,判定詞,デス列基本形,だ,です,*"));
    } else if (entry->pos == POS_SPECIAL && is_no_symbol(mender, word)) {
        retag(mender, word, TEXT("名詞,普通名詞,*,*,*,*,*"));
    }
}

uint32_t mend_tags(TagLexicon *lexicon, const WordClasses *classes, Morpheme *morphemes,
                   uint32_t count, uint32_t written_size)
{
    Mender mender = {lexicon, classes, morphemes, morphemes + count, written_size};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        mend_word(&mender, &morphemes[i]);
    for (uint32_t i = 0; i < count; i++, kept++) {
        const char *tags = find_loan_verb(&mender, &morphemes[i]);
        Morpheme *word = &morphemes[kept];
        if (kept < i)
            *word = morphemes[i];
        if (tags) {
            set_entry(word, coin(&mender, tags, word->surface, "る", TEXT(""), "*", NULL));
            word->surface.size += morphemes[++i].surface.size;
        }
    }
    return kept;
}
