/* Finds phone numbers and mail addresses, in either width. */
#include "workbench/snapshot/names/contacts.h"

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

GRegex *contacts_pattern(void)
{
    return g_regex_new(MAIL "|" DOMAIN "|" WHOLE_NUMBER "|" LOCAL_NUMBER, 0, 0, NULL);
}

void contacts_find(const GRegex *pattern, Text text, GArray *ranges)
{
    if (!text.size || !g_utf8_validate_len(text.data, text.size, NULL))
        return;
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(pattern, text.data, (gssize)text.size, 0, 0, &match, NULL);
    for (int begin, end; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_match_info_fetch_pos(match, 0, &begin, &end);
        g_array_append_val(ranges, ((ByteRange){(uint32_t)begin, (uint32_t)end}));
    }
}
