/* Finds phone numbers and mail addresses, in either width. */
#include "workbench/snapshot/names/contacts.h"

#include "base/characters.h"

enum {
    SHORTEST_PIECE = 5, /* a year could be found in any number */
};

#define DIGIT "[0-9０-９]"
#define DASH "[-‐‑–—―−－ーｰ]"
#define GAP "(?:[ 　]?(?:" DASH "|[.．()（）])[ 　]?|[ 　])"
#define WORD "0-9A-Za-z０-９Ａ-Ｚａ-ｚ_＿\\-－"

/* 03-1234-5678, ０９０（１２３４）５６７８, +81 90 1234 5678: ten or eleven digits from a zero.
 * A wording has lost the signs, and the plus with them. */
#define WHOLE_NUMBER                                                                               \
    "(?<!" DIGIT ")(?:[+＋]" DIGIT "{1,3}" GAP "?[0０]?|81|[(（]?[0０])[1-9１-９](?:" GAP          \
    "?" DIGIT "){8,9}(?!" DIGIT ")"

/* 電話 1234-5678, 内線2345: a shorter one is told by the word before it. */
#define LOCAL_NUMBER                                                                                      \
    "(?:電話(?:番号)?|携帯|内線|連絡先|℡|(?i:TEL|FAX|ＴＥＬ|ＦＡＸ))[は:：.．(（ " \
    "　]{0,3}\\K" DIGIT "(?:" DASH "?" DIGIT "){3,}"

#define MAIL "(?<![" WORD ".．+＋%])[" WORD ".．+＋%]++[@＠][" WORD "]++(?:[.．][" WORD "]++)+"

/* example.co.jp: an event's thing may keep only that much of an address. */
#define DOMAIN                                                                                     \
    "(?<![" WORD ".．])(?:[" WORD                                                                  \
    "]++[.．])+?(?i:jp|com|net|org|ｊｐ|ｃｏｍ|ｎｅｔ|ｏｒｇ)(?![" WORD "])"

Contacts contacts_create(void)
{
    return (Contacts){g_regex_new(MAIL "|" DOMAIN "|" WHOLE_NUMBER "|" LOCAL_NUMBER, 0, 0, NULL),
                      g_regex_new("[" WORD ".．+＋]++", 0, 0, NULL), g_string_new(NULL)};
}

void contacts_clear(Contacts *contacts)
{
    g_regex_unref(contacts->whole);
    g_regex_unref(contacts->piece);
    g_string_free(contacts->seen, TRUE);
}

static GArray *find_matches(const GRegex *pattern, Text text)
{
    GArray *ranges = g_array_new(FALSE, FALSE, sizeof(ByteRange));
    if (!text.size || !g_utf8_validate_len(text.data, text.size, NULL))
        return ranges;
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(pattern, text.data, (gssize)text.size, 0, 0, &match, NULL);
    for (int begin, end; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_match_info_fetch_pos(match, 0, &begin, &end);
        g_array_append_val(ranges, ((ByteRange){(uint32_t)begin, (uint32_t)end}));
    }
    return ranges;
}

static void append_letters(GString *out, Text text, ByteRange range)
{
    for (size_t at = range.begin; at < range.end;) {
        gunichar character = char_narrow(char_take(text, &at));
        if (char_is_alphanumeric(character))
            g_string_append_unichar(out, g_unichar_tolower(character));
    }
}

void contacts_learn(Contacts *contacts, Text text)
{
    g_autoptr(GArray) found = find_matches(contacts->whole, text);
    for (guint i = 0; i < found->len; i++) {
        append_letters(contacts->seen, text, g_array_index(found, ByteRange, i));
        g_string_append_c(contacts->seen, '\n');
    }
}

void contacts_find(const Contacts *contacts, Text text, GArray *ranges)
{
    g_autoptr(GArray) found = find_matches(contacts->whole, text);
    g_array_append_vals(ranges, found->data, found->len);
    g_autoptr(GArray) pieces = find_matches(contacts->piece, contacts->seen->len ? text : TEXT(""));
    g_autoptr(GString) letters = g_string_new(NULL);
    for (guint i = 0; i < pieces->len; i++) {
        append_letters(g_string_truncate(letters, 0), text, g_array_index(pieces, ByteRange, i));
        if (letters->len >= SHORTEST_PIECE && strstr(contacts->seen->str, letters->str))
            g_array_append_val(ranges, g_array_index(pieces, ByteRange, i));
    }
}
