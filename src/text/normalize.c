/* Rewrites a sentence as the tagger needs it, remembering where each character was written. */
#include "text/normalize.h"

#include "base/characters.h"
#include "text/aside.h"
#include "text/label.h"

enum {
    /* The dictionary ends a sentence at ．and a clause at ，. These two unassigned code points lie
     * in a range that it reads as digits, so that 2.5 and 1,000 each stay one number. */
    INNER_POINT = 0x2072,
    INNER_COMMA = 0x2073,
    /* No character is replaced by more than this many times its bytes. */
    GROWTH = 3,
};

typedef struct {
    Text written;
    char *text;
    uint32_t *origin;
    size_t size;
} Rewriter;

static Text rewritten(const Rewriter *rewriter)
{
    return (Text){rewriter->text, rewriter->size};
}

static void put(Rewriter *rewriter, gunichar character, size_t origin)
{
    if (character > ' ' && character < 0x7f)
        character += FULL_WIDTH_SHIFT;
    size_t size = (size_t)g_unichar_to_utf8(character, rewriter->text + rewriter->size);
    for (size_t i = 0; i < size; i++)
        rewriter->origin[rewriter->size++] = (uint32_t)origin;
}

/* Kanji, kana, 、 and 。, which are nearly all of any text. */
static bool is_ordinary(const guchar *bytes)
{
    if (bytes[0] != 0xe3)
        return bytes[0] > 0xe3 && bytes[0] <= 0xe9;
    unsigned tail = (unsigned)bytes[1] << 8 | bytes[2];
    return (tail - 0x8181 <= 0x83bf - 0x8181 && tail - 0x8299 > 0x829c - 0x8299) ||
           tail - 0x8081 <= 1;
}

static size_t copy_ordinary(Rewriter *rewriter, size_t begin)
{
    const guchar *bytes = (const guchar *)rewriter->written.data;
    uint32_t *origin = rewriter->origin + rewriter->size;
    size_t end = begin;
    for (; end + 3 <= rewriter->written.size && is_ordinary(bytes + end); end += 3, origin += 3)
        origin[0] = origin[1] = origin[2] = (uint32_t)end;
    memcpy(rewriter->text + rewriter->size, bytes + begin, end - begin);
    rewriter->size += end - begin;
    return end;
}

/* か and ゛ give が. A mark that fits nothing is left out. */
static void put_mark(Rewriter *rewriter, gunichar mark)
{
    gunichar composed;
    gunichar base = char_narrow(char_before(rewritten(rewriter), rewriter->size));
    if (!g_unichar_compose(base, mark, &composed))
        return;
    rewriter->size = char_start(rewritten(rewriter), rewriter->size - 1);
    put(rewriter, composed, rewriter->origin[rewriter->size]);
}

/* Half-width kana, the radicals that PDFs give for kanji, and units in a square such as ㎏. */
static bool has_plainer_form(gunichar character)
{
    return (character >= U'｡' && character <= U'ﾝ') ||
           (character >= 0x2e80 && character <= 0x2fd5) ||
           (character >= 0x3300 && character <= 0x33ff) ||
           (character >= 0xf900 && character <= 0xfaff) ||
           (character >= 0x2f800 && character <= 0x2fa1d);
}

/* The radicals whose decomposition, if they have one, is not the Japanese form of the kanji. */
static gunichar kanji_of_radical(gunichar radical)
{
    static const gunichar PAIRS[] =
        U"⺟母⺠民⻁虎⻄西⻆角⻑長⻘青⻝食⻣骨⻤鬼⻨麦⻩黄⻫斉⻭歯⻯竜⻲亀⺒巳⻗雨"
        U"⼾戸⾭青⿈黄⿊黒";
    for (const gunichar *pair = PAIRS; *pair; pair += 2) {
        if (*pair == radical)
            return pair[1];
    }
    return radical;
}

static void put_plainer_form(Rewriter *rewriter, gunichar character, size_t at)
{
    if (character < 0x3000)
        character = kanji_of_radical(character);
    gunichar parts[GROWTH];
    size_t count = g_unichar_fully_decompose(character, TRUE, parts, GROWTH);
    if (count > GROWTH) {
        put(rewriter, character, at);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (g_unichar_ismark(parts[i]))
            put_mark(rewriter, parts[i]);
        else
            put(rewriter, parts[i], at);
    }
}

static bool three_digits_follow(Text text, size_t at)
{
    int digits = 0;
    while (digits < 4 && char_is_digit(char_take(text, &at)))
        digits++;
    return digits == 3;
}

static gunichar point_or_comma(Text text, size_t at, size_t after)
{
    gunichar previous = char_before(text, at);
    if (char_narrow(char_at(text, at)) == ',')
        return char_is_digit(previous) && three_digits_follow(text, after) ? INNER_COMMA : U'、';
    return char_is_alphanumeric(previous) && char_is_alphanumeric(char_at(text, after))
               ? INNER_POINT
               : U'。';
}

static size_t skip_blanks_and_ornaments(Text text, size_t at)
{
    for (size_t end = at; end; end = at < text.size ? ornament_end(text, at) : 0)
        at = skip_blanks(text, end);
    return at;
}

/* Whether the words so far may be a whole statement, so that a space before kana is no slip. */
static bool may_be_statement(Text text)
{
    return char_in(char_before(text, text.size), U"たすんるよね") ||
           text_ends_with(text, TEXT("ない")) || text_ends_with(text, TEXT("なし"));
}

/* A space is kept only where it parts two words that would otherwise run together. It stands for
 * all the blanks and ornaments from `at`, of which the first ends at `after`. */
static size_t put_space(Rewriter *rewriter, size_t at, size_t after)
{
    size_t end = skip_blanks_and_ornaments(rewriter->written, after);
    gunichar previous = char_before(rewritten(rewriter), rewriter->size);
    gunichar next = char_at(rewriter->written, end);
    bool wrap = memchr(rewriter->written.data + at, '\n', end - at);
    bool parts_words = g_unichar_isalnum(previous) && g_unichar_isalnum(next) &&
                       char_is_digit(previous) <= char_is_digit(next);
    if (char_is_hiragana(next))
        parts_words =
            may_be_statement(rewritten(rewriter)) && !starts_with_particle(rewriter->written, end);
    if (next && !wrap && follows_stamp(rewriter->written, at))
        put(rewriter, U'、', at);
    else if (parts_words && (!wrap || (char_is_latin(previous) && char_is_latin(next))))
        put(rewriter, U'　', at);
    return end;
}

/* 骨折（－） is read as 骨折なし. */
static size_t put_finding(Rewriter *rewriter, size_t at)
{
    bool found;
    size_t end = rewriter->size ? finding_end(rewriter->written, at, &found) : 0;
    if (!end)
        return 0;
    put(rewriter, found ? U'あ' : U'な', at);
    put(rewriter, found ? U'り' : U'し', at);
    gunichar next = char_at(rewriter->written, end);
    if (char_is_kanji(next) || char_is_katakana(next))
        put(rewriter, U'、', at);
    return end;
}

/* Notes join their steps with arrows, 摩耗→異音が発生, unlike a change of figures, 3→5. */
static bool joins_steps(Text text, gunichar character, size_t at, size_t after)
{
    return char_in(character, U"→⇒➡⇨") && at &&
           !char_is_digit(char_at(text, skip_blanks(text, after)));
}

/* Rewrites what starts at `at`, and returns where it ends. */
static size_t rewrite_special(Rewriter *rewriter, size_t at)
{
    size_t after = at;
    gunichar character = char_take(rewriter->written, &after);
    size_t end = ornament_end(rewriter->written, at);
    if (end || (char_is_blank(character) && character != 0xfeff))
        return put_space(rewriter, at, end ? end : after);
    if (char_is_alphanumeric(character)) {
        put(rewriter, character, at);
        return after;
    }
    end = put_finding(rewriter, at);
    end = end ? end : aside_end(rewriter->written, at, !rewriter->size);
    if (end)
        return end;
    if (char_narrow(character) == '.' && char_is_latin(char_before(rewriter->written, at)) &&
        char_is_japanese(char_at(rewriter->written, after)))
        return after; /* Dr.に報告 */
    if (char_in(char_narrow(character), U".,"))
        put(rewriter, point_or_comma(rewriter->written, at, after), at);
    else if (joins_steps(rewriter->written, character, at, after))
        put(rewriter, U'、', at);
    else if (char_in(character, U"゛ﾞ゜ﾟ"))
        put_mark(rewriter, char_in(character, U"゛ﾞ") ? 0x3099 : 0x309a);
    else if (g_unichar_ismark(character))
        put_mark(rewriter, character);
    else if (has_plainer_form(character))
        put_plainer_form(rewriter, character, at);
    else if (g_unichar_isprint(character) || character > 0xffff)
        put(rewriter, character, at);
    return after;
}

NormalText normalize_for_tagger(Text written, Arena *arena)
{
    size_t capacity = GROWTH * written.size + 1;
    Rewriter rewriter = {written, ARENA_NEW(arena, char, capacity),
                         ARENA_NEW(arena, uint32_t, capacity)};
    for (size_t at = skip_labels(written, skip_item_mark(written)); at < written.size;) {
        at = copy_ordinary(&rewriter, at);
        if (at < written.size)
            at = rewrite_special(&rewriter, at);
    }
    rewriter.text[rewriter.size] = '\0';
    rewriter.origin[rewriter.size] = (uint32_t)written.size;
    return (NormalText){rewritten(&rewriter), rewriter.origin};
}

static gunichar normal_width(gunichar character)
{
    switch (character) {
    case INNER_POINT:
        return '.';
    case INNER_COMMA:
        return ',';
    case U'　':
        return ' ';
    case U'～':
        return character;
    default:
        return char_narrow(character);
    }
}

Text narrow_text(Text text, Arena *arena)
{
    char *narrow = ARENA_NEW(arena, char, text.size + 1);
    size_t size = 0;
    for (size_t at = 0; at < text.size;) {
        size_t begin = at;
        gunichar character = normal_width(char_take(text, &at));
        if (character < 0x80) {
            narrow[size++] = (char)character;
        } else {
            while (begin < at)
                narrow[size++] = text.data[begin++];
        }
    }
    narrow[size] = '\0';
    return (Text){narrow, size};
}
