/* The forms of parentheticals, markup, ornaments and shorthand. */
#include "text/aside.h"

#include "text/brackets.h"

enum {
    LONGEST_MARKUP = 12, /* bytes */
    LONGEST_FACE = 36,
    LONGEST_TAG = 36,
    LONGEST_ADDRESS = 2000,
    FINDING_REACH = 36, /* bytes from one finding to the next */
};

/* The end of Aozora Bunko's ruby, 《げにん》, at `open`; 0 if it is a title in brackets. */
static size_t ruby_end(Text text, size_t open)
{
    size_t at = open;
    if (char_take(text, &at) != U'《' || !g_unichar_isalnum(char_before(text, open)) ||
        char_is_hiragana(char_before(text, open)))
        return 0;
    for (gunichar character; at < open + BRACKET_BYTES && (character = char_take(text, &at));) {
        if (character == U'》')
            return at;
        if (!char_is_kana(character) && !char_in(character, U"・／″＼ 　"))
            break;
    }
    return 0;
}

/* Whether the ｜ that ends at `at` marks where the words under a ruby start. */
static bool ruby_follows(Text text, size_t at)
{
    for (int i = 0; i < 20 && at < text.size; i++) {
        if (char_take(text, &at) == U'《')
            return true;
    }
    return false;
}

/* The end of the markup that an export left at `at`, <br>, </b>, ** or a terminal's ESC[0m; or 0.
 */
static size_t markup_end(Text text, size_t at)
{
    if (text_starts_with(text_slice(text, at, text.size), TEXT("**")))
        return at + 2;
    bool tag = text.data[at] == '<';
    size_t end = at + 1;
    while (end < text.size && end - at < LONGEST_MARKUP &&
           (g_ascii_isdigit(text.data[end]) ||
            char_in((guchar)text.data[end], tag ? U"/ " : U"[;") ||
            (tag && g_ascii_islower(text.data[end]))))
        end++;
    bool named = char_is_latin(char_at(text, at + 1 + (char_at(text, at + 1) == '/')));
    bool closed = tag ? named && char_at(text, end) == '>'
                      : text.data[at] == '\033' && char_at(text, end) == 'm';
    return closed ? end + 1 : 0;
}

size_t aside_end(Text written, size_t at, bool opens_sentence)
{
    size_t after = at;
    gunichar character = char_take(written, &after);
    if (character == U'《') {
        /* After a note that stands for a rare kanji: ※［＃…］《ね》 */
        bool after_note = char_before(written, at) == U'］';
        return after_note ? bracket_end(written, at) : ruby_end(written, at);
    }
    if (char_in(character, U"<*\033"))
        return markup_end(written, at);
    if (character == U'｜')
        return ruby_follows(written, after) ? after : 0;
    if (character == U'［')
        return char_at(written, after) == U'＃' ? bracket_end(written, at) : 0;
    if (char_narrow(character) != '(')
        return 0;
    size_t end = bracket_end(written, at);
    gunichar next = char_at(written, skip_blanks(written, end));
    bool whole_sentence = opens_sentence && (!next || char_in(next, U"。．"));
    return whole_sentence ? 0 : end;
}

static bool is_pictograph(gunichar character)
{
    return (character >= 0x1f000 && character <= 0x1faff) ||
           (character >= 0x2b00 && character <= 0x2bff) ||
           (character >= 0x2600 && character <= 0x27bf && !char_in(character, U"♀♂♭♯➡"));
}

/* What faces are made of. */
static bool is_stroke(gunichar character)
{
    return char_in(char_narrow(character), U"^_;><´`∀ωдД▽");
}

/* ^^; and ＞＜, but not the sign of 3>2. */
static size_t bare_face_end(Text text, size_t at)
{
    size_t end = at;
    int strokes = 0;
    bool eyes = false;
    for (gunichar last = 0; end - at < LONGEST_FACE && is_stroke(char_at(text, end)); strokes++) {
        gunichar stroke = char_narrow(char_take(text, &end));
        eyes |= stroke == '^' || stroke == U'´' || (stroke == '<' && char_in(last, U">_"));
        last = stroke;
    }
    return eyes && strokes > 1 ? end : 0;
}

/* (T_T), (笑), and m(_ _)m with its arms. */
static size_t bracketed_face_end(Text text, size_t at)
{
    size_t open = at;
    gunichar arm = char_narrow(char_take(text, &open));
    open = char_in(arm, U"m\\ヽ") ? open : at;
    size_t end = char_narrow(char_at(text, open)) == '(' ? bracket_end(text, open) : 0;
    if (!end || end - open > LONGEST_FACE)
        return 0;
    bool face = false;
    for (size_t inside = open; inside < end;) {
        gunichar character = char_narrow(char_take(text, &inside));
        bool mood = char_in(character, U"笑泣涙汗怒苦爆");
        if (!mood &&
            (char_is_digit(character) || char_is_kanji(character) || char_is_hiragana(character)))
            return 0;
        face |= mood || is_stroke(character);
    }
    size_t after = end;
    if (open > at && char_in(char_narrow(char_take(text, &after)), U"m/ノﾉ"))
        end = after;
    return face ? end : 0;
}

/* 行かないｗｗ, 汚かったorz */
static size_t laughter_end(Text text, size_t at)
{
    size_t end = at;
    while (char_narrow(char_at(text, end)) == 'w')
        char_take(text, &end);
    if (text_starts_with(text_slice(text, at, text.size), TEXT("orz")))
        end = at + strlen("orz");
    gunichar next = char_narrow(char_at(text, end));
    return end > at && (!next || char_is_blank(next) || char_in(next, U"。、!?")) ? end : 0;
}

/* @taro or a URL, unless a particle makes a noun of it. */
static size_t address_end(Text text, size_t at)
{
    Text rest = text_slice(text, at, MIN(text.size, at + LONGEST_ADDRESS));
    bool handle = rest.data[0] == '@' && char_is_latin(char_at(rest, 1)) &&
                  !char_is_alphanumeric(char_before(text, at));
    if (!handle && !text_starts_with(rest, TEXT("http://")) &&
        !text_starts_with(rest, TEXT("https://")))
        return 0;
    size_t size = 0;
    while (size < rest.size && g_ascii_isgraph(rest.data[size]))
        size++;
    return char_is_hiragana(char_at(rest, size)) ? 0 : at + size;
}

/* #拡散希望, but neither #1 nor a heading that is all of its line. */
static size_t hashtag_end(Text text, size_t at)
{
    size_t end = at;
    char_take(text, &end);
    if ((at && !char_is_blank(char_before(text, at))) || !char_is_japanese(char_at(text, end)))
        return 0;
    while (end - at < LONGEST_TAG &&
           (char_is_japanese(char_at(text, end)) || char_is_alphanumeric(char_at(text, end))))
        char_take(text, &end);
    return char_is_blank(char_at(text, end)) || (at && end == text.size) ? end : 0;
}

/* ② or 2) in running text. */
static size_t inner_mark_end(Text text, size_t at)
{
    size_t end = at;
    gunichar previous = char_before(text, at);
    gunichar mark = char_narrow(char_take(text, &end));
    if (char_is_digit(mark))
        mark = char_is_blank(previous) && char_narrow(char_take(text, &end)) == ')' ? U'①' : 0;
    gunichar next = char_at(text, skip_blanks(text, end));
    bool opens_words = char_is_kanji(next) || char_is_katakana(next);
    return mark >= U'①' && mark <= U'⑳' && opens_words &&
                   (char_is_blank(previous) || char_is_hiragana(previous))
               ? end
               : 0;
}

size_t ornament_end(Text text, size_t at)
{
    size_t after = at;
    gunichar character = char_narrow(char_take(text, &after));
    if (is_pictograph(character))
        return after;
    if (is_stroke(character))
        return bare_face_end(text, at);
    if (char_in(character, U"(m\\ヽ"))
        return bracketed_face_end(text, at);
    if (character == 'w' || character == 'o')
        return char_is_hiragana(char_before(text, at)) ? laughter_end(text, at) : 0;
    if (character == '@' || character == 'h')
        return address_end(text, at);
    return character == '#' ? hashtag_end(text, at) : inner_mark_end(text, at);
}

/* The sign or word of a finding, without its brackets. */
static size_t sign_end(Text text, size_t at, bool *found)
{
    static const Text WORDS[] = {TEXT_CELL("なし"), TEXT_CELL("無し"), TEXT_CELL("無"),
                                 TEXT_CELL("あり"), TEXT_CELL("有り"), TEXT_CELL("有")};
    for (size_t i = 0; i < G_N_ELEMENTS(WORDS); i++) {
        *found = i >= G_N_ELEMENTS(WORDS) / 2;
        if (text_starts_with(text_slice(text, at, text.size), WORDS[i]))
            return at + WORDS[i].size;
    }
    gunichar sign = char_narrow(char_take(text, &at));
    *found = char_in(sign, U"+±");
    if (sign == '+' && char_narrow(char_at(text, at)) == '+')
        char_take(text, &at);
    return *found || char_in(sign, U"-−ーｰ―‐–—") ? at : 0;
}

static size_t bracketed_sign_end(Text text, size_t at, bool *found)
{
    if (char_narrow(char_take(text, &at)) != '(')
        return 0;
    size_t end = sign_end(text, skip_blanks(text, at), found);
    end = end ? skip_blanks(text, end) : 0;
    return end && char_narrow(char_take(text, &end)) == ')' ? end : 0;
}

/* Whether another finding comes soon, as in 腫れ(-)出血(-) but not in バッテリー(-)端子. */
static bool finding_follows(Text text, size_t at)
{
    bool found;
    for (size_t limit = at + FINDING_REACH; at < limit; char_take(text, &at)) {
        if (char_in(char_at(text, at), U"とやをにがは"))
            return false;
        if (!char_is_japanese(char_at(text, at)))
            return bracketed_sign_end(text, at, &found);
    }
    return false;
}

size_t finding_end(Text text, size_t at, bool *found)
{
    size_t after = at;
    gunichar opener = char_narrow(char_take(text, &after));
    if (opener != '(' && opener != ':')
        return 0;
    gunichar previous = char_before(text, trim_end(text_slice(text, 0, at)).size);
    if (!char_is_japanese(previous) && !char_is_latin(previous))
        return 0;
    size_t end = opener == ':' ? sign_end(text, skip_blanks(text, after), found)
                               : bracketed_sign_end(text, at, found);
    gunichar next = char_at(text, end);
    if (!end || (!char_is_japanese(next) && !char_is_alphanumeric(next)))
        return end;
    Text rest = text_slice(text, end, text.size);
    bool goes_on = char_in(next, U"でだも") || text_starts_with(rest, TEXT("のため")) ||
                   text_starts_with(rest, TEXT("にて"));
    return opener == '(' && (goes_on || finding_follows(text, end)) ? end : 0;
}

size_t skip_item_mark(Text text)
{
    size_t at = skip_blanks(text, 0);
    gunichar first = char_take(text, &at);
    gunichar next = char_at(text, at);
    if (char_is_japanese(first))
        return 0;
    if (char_is_digit(first)) {
        if (char_is_digit(next))
            char_take(text, &at);
        if (!char_in(char_narrow(char_take(text, &at)), U".)") || char_is_digit(char_at(text, at)))
            return 0;
    } else if (!(char_is_bullet(first) && next != first && !char_is_hiragana(next)) &&
               !char_in(first, U"・･•") && !(char_in(first, U"-+#>") && next == ' ')) {
        return 0;
    }
    return skip_blanks(text, at) < text.size ? at : 0;
}
