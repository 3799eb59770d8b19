/* Detects and decodes encodings, with ICU. */
#include "input/bytes/encoding.h"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/utf8.h>

#include "base/characters.h"

enum {
    PIVOT_UNITS = 2048,
    SAMPLE_BYTES = 16 << 10,
    /* Of ICU's 100. On a few words it gives 10 to every encoding that could be. */
    CONFIDENT = 50,
    /* In fewer, one chance trigram makes ICU confident of a European language. */
    TELLING_BYTES = 32,
    KANA_PER_BAD_BYTE = 4,
};

struct Decoder {
    UConverter *from; /* NULL for UTF-8, which needs only checking */
    UConverter *to;
    GString *held; /* UTF-8 that ended in mid-character */
    UChar pivot[PIVOT_UNITS];
    UChar *pivot_source;
    UChar *pivot_target;
};

static UConverter *open_converter(const char *encoding)
{
    UErrorCode status = U_ZERO_ERROR;
    return ucnv_open(ucnv_compareNames(encoding, "utf-8-sig") ? encoding : "UTF-8", &status);
}

bool encoding_check(const char *encoding, JitaiError **error)
{
    UConverter *converter = *encoding ? open_converter(encoding) : NULL;
    bool known = converter;
    ucnv_close(converter);
    return known ||
           FAIL(error, JITAI_ERROR_USAGE,
                "no encoding is called \"%s\". Try utf-8, cp932, euc-jp or utf-16le.", encoding);
}

Decoder *decoder_create(const char *encoding)
{
    Decoder *decoder = g_new0(Decoder, 1);
    UErrorCode status = U_ZERO_ERROR;
    decoder->from = open_converter(encoding);
    decoder->held = g_string_new("");
    if (ucnv_getType(decoder->from) == UCNV_UTF8) {
        g_clear_pointer(&decoder->from, ucnv_close);
        return decoder;
    }
    ucnv_setToUCallBack(decoder->from, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    decoder->to = open_converter("UTF-8");
    decoder->pivot_source = decoder->pivot_target = decoder->pivot;
    return decoder;
}

void decoder_destroy(Decoder *decoder)
{
    ucnv_close(decoder->from);
    ucnv_close(decoder->to);
    g_string_free(decoder->held, TRUE);
    g_free(decoder);
}

/* How many bytes at the start are well-formed. */
static size_t valid_utf8_size(Text text)
{
    const guchar *bytes = (const guchar *)text.data;
    size_t at = 0;
    while (at < text.size) {
        if (bytes[at] - 0xe1U < 0xed - 0xe1 && at + 3 <= text.size &&
            ((bytes[at + 1] ^ 0x80) | (bytes[at + 2] ^ 0x80)) < 0x40) {
            at += 3;
        } else if (bytes[at] < 0x80) {
            at++;
        } else if (g_utf8_get_char_validated(text.data + at, (gssize)(text.size - at)) < 0x110000) {
            at += (size_t)g_utf8_skip[bytes[at]];
        } else {
            break;
        }
    }
    return at;
}

bool is_valid_utf8(Text bytes)
{
    return valid_utf8_size(bytes) == bytes.size;
}

static bool append_utf8(Decoder *decoder, Text bytes, bool last, GString *out)
{
    size_t at = out->len;
    text_append(out, text_of_buffer(decoder->held));
    text_append(out, bytes);
    g_string_truncate(decoder->held, 0);
    bool clean = true;
    while ((at += valid_utf8_size((Text){out->str + at, out->len - at})) < out->len) {
        if (!last && out->len - at < U8_MAX_LENGTH) {
            text_append(decoder->held, (Text){out->str + at, out->len - at});
            g_string_truncate(out, at);
            break;
        }
        out->str[at++] = '\xff';
        clean = false;
    }
    return clean;
}

/* At bytes that don't decode, ICU stops with the text before them still in the pivot. */
static void drain_pivot(Decoder *decoder, GString *out)
{
    char block[4 * PIVOT_UNITS];
    char *target = block;
    UErrorCode status = U_ZERO_ERROR;
    ucnv_fromUnicode(decoder->to, &target, block + sizeof block,
                     (const UChar **)&decoder->pivot_source, decoder->pivot_target, NULL, 0,
                     &status);
    text_append(out, (Text){block, (size_t)(target - block)});
}

bool decoder_append(Decoder *decoder, Text bytes, bool last, GString *out)
{
    if (!decoder->from)
        return append_utf8(decoder, bytes, last, out);
    const char *source = bytes.data;
    bool clean = true;
    for (;;) {
        char block[4 * PIVOT_UNITS];
        char *target = block;
        UErrorCode status = U_ZERO_ERROR;
        ucnv_convertEx(decoder->to, decoder->from, &target, block + sizeof block, &source,
                       bytes.data + bytes.size, decoder->pivot, &decoder->pivot_source,
                       &decoder->pivot_target, decoder->pivot + PIVOT_UNITS, 0, (UBool)last,
                       &status);
        text_append(out, (Text){block, (size_t)(target - block)});
        if (U_SUCCESS(status))
            return clean;
        if (status == U_BUFFER_OVERFLOW_ERROR)
            continue;
        drain_pivot(decoder, out);
        g_string_append_c(out, '\xff');
        clean = false;
        if (source == bytes.data + bytes.size)
            return false;
    }
}

bool is_plain_ascii(Text bytes)
{
    for (size_t i = 0; i < bytes.size; i++) {
        guchar byte = (guchar)bytes.data[i];
        if (!byte || byte >= 0x80 || byte == '\033')
            return false;
    }
    return true;
}

static size_t count_controls(Text bytes)
{
    size_t count = 0;
    for (size_t i = 0; i < bytes.size; i++)
        count += (guchar)bytes.data[i] < '\t';
    return count;
}

typedef struct {
    int full_width; /* below 0 if much does not decode */
    int half_width; /* what other encodings' bytes tend to become in Shift_JIS */
} KanaCount;

static KanaCount count_kana(Text sample, const char *encoding)
{
    g_autoptr(Decoder) decoder = decoder_create(encoding);
    g_autoptr(GString) decoded = g_string_new("");
    decoder_append(decoder, sample, sample.size < SAMPLE_BYTES, decoded);
    KanaCount count = {0};
    for (size_t at = 0; at < decoded->len;) {
        bool bad = decoded->str[at] == '\xff';
        gunichar character = char_take(text_of_buffer(decoded), &at);
        /* ICU's EUC-JP takes the lead bytes of CP932 for control characters. */
        if (bad || (character >= 0x80 && character < 0xa0))
            count.full_width -= KANA_PER_BAD_BYTE;
        count.full_width += character >= U'ぁ' && character <= U'ヿ';
        count.half_width += character >= U'｡' && character <= U'ﾟ';
    }
    return count;
}

static bool is_accepted(const char *encoding)
{
    return g_str_has_prefix(encoding, "UTF-") || !strcmp(encoding, "Shift_JIS") ||
           !strcmp(encoding, "EUC-JP") || !strcmp(encoding, "ISO-2022-JP");
}

/* Of ICU's candidates, the one that yields most kana; NULL if none yields any. */
static const char *choose_by_kana(Text sample, const UCharsetMatch **matches, int32_t count)
{
    const char *best = NULL;
    int most = 0;
    for (int32_t i = 0; i < count; i++) {
        UErrorCode status = U_ZERO_ERROR;
        const char *name = ucsdet_getName(matches[i], &status);
        int kana = is_accepted(name) ? count_kana(sample, name).full_width : 0;
        if (kana > most) {
            most = kana;
            best = name;
        }
    }
    return best;
}

/* For a list of words in kanji, of which ICU can say nothing: the only encoding that decodes it. */
static const char *choose_by_elimination(Text sample)
{
    KanaCount shift_jis = count_kana(sample, "Shift_JIS");
    bool euc = count_kana(sample, "EUC-JP").full_width >= 0;
    if (shift_jis.full_width < 0)
        return euc ? "EUC-JP" : NULL;
    return euc || shift_jis.half_width ? NULL : "Shift_JIS";
}

static Detected ask_icu(Text sample)
{
    UErrorCode status = U_ZERO_ERROR;
    UCharsetDetector *detector = ucsdet_open(&status);
    ucsdet_setText(detector, sample.data, (int32_t)sample.size, &status);
    int32_t count = 0;
    const UCharsetMatch **matches = ucsdet_detectAll(detector, &count, &status);
    const char *guess = count ? ucsdet_getName(matches[0], &status) : "unknown";
    bool confident = count && ucsdet_getConfidence(matches[0], &status) >= CONFIDENT;
    const char *name =
        confident && is_accepted(guess) ? guess : choose_by_kana(sample, matches, count);
    if (!name && (!confident || sample.size < TELLING_BYTES))
        name = choose_by_elimination(sample);
    ucsdet_close(detector);
    return (Detected){name, name ? NULL : guess};
}

Detected encoding_detect(Text sample)
{
    sample.size = MIN(sample.size, SAMPLE_BYTES);
    UErrorCode status = U_ZERO_ERROR;
    const char *marked =
        ucnv_detectUnicodeSignature(sample.data, (int32_t)sample.size, NULL, &status);
    if (marked && is_accepted(marked))
        return (Detected){marked};
    size_t valid = valid_utf8_size(sample);
    bool utf8 = valid == sample.size || valid + U8_MAX_LENGTH > SAMPLE_BYTES;
    size_t controls = count_controls(sample);
    if (utf8 && controls <= MAX(4, sample.size / 8) &&
        !memmem(sample.data, sample.size, "\033$", 2))
        return (Detected){"UTF-8"};
    Detected detected = ask_icu(sample);
    bool wide = detected.name && g_str_has_prefix(detected.name, "UTF-") &&
                strcmp(detected.name, "UTF-8") != 0 &&
                count_kana(sample, detected.name).full_width > 0;
    if (!wide && controls > (utf8 ? MAX(64, sample.size / 2) : sample.size / 100))
        return (Detected){0};
    return utf8 && !wide && controls ? (Detected){"UTF-8"} : detected;
}

char *encoding_decode_name(const char *name)
{
    if (g_utf8_validate(name, -1, NULL))
        return g_strdup(name);
    g_autoptr(Decoder) decoder = decoder_create("Shift_JIS");
    g_autoptr(GString) decoded = g_string_new("");
    decoder_append(decoder, text_of(name), true, decoded);
    return g_utf8_make_valid(decoded->str, -1);
}
