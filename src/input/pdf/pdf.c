/* Reads the text layer of a PDF, with Poppler. */
#include <poppler.h>

#include "base/characters.h"
#include "input/bytes/late_library.h"
#include "input/formats.h"
#include "input/pages/flow.h"
#include "input/pdf/printed.h"
#include "input/table/prose.h"

#define POPPLER_FUNCTIONS(F)                                                                       \
    F(poppler_document_new_from_bytes)                                                             \
    F(poppler_document_get_n_pages)                                                                \
    F(poppler_document_get_page)                                                                   \
    F(poppler_page_get_text)                                                                       \
    F(poppler_page_get_text_layout) F(poppler_error_quark) F(g_object_unref)

typedef struct {
    POPPLER_FUNCTIONS(LATE_MEMBER)
} Poppler;

typedef struct {
    Poppler poppler;
    Arena arena;
    GArray *lines;
    bool vertical;
} PdfReader;

static void add_page(PdfReader *reader, PopplerPage *page, uint32_t number)
{
    g_autofree char *given = reader->poppler.poppler_page_get_text(page);
    g_autofree char *valid = g_utf8_make_valid(given ? given : "", -1);
    g_autofree PopplerRectangle *places = NULL;
    guint place_count = 0;
    reader->poppler.poppler_page_get_text_layout(page, &places, &place_count);
    g_autoptr(GArray) glyphs = g_array_new(FALSE, FALSE, sizeof(Glyph));
    Text text = text_of(valid);
    for (size_t at = 0; at < text.size;) {
        PopplerRectangle place =
            glyphs->len < place_count ? places[glyphs->len] : (PopplerRectangle){0};
        Glyph glyph = {char_take(text, &at),
                       {fmin(place.x1, place.x2), fmin(place.y1, place.y2),
                        fmax(place.x1, place.x2), fmax(place.y1, place.y2)}};
        g_array_append_val(glyphs, glyph);
    }
    reader->vertical |= printed_add_lines(reader->lines, glyphs, number, &reader->arena);
}

static bool add_pages(PdfReader *reader, PopplerDocument *document, CorpusReading *reading,
                      JitaiError **error)
{
    g_auto(NameTally) pictures = tally_create();
    int count = reader->poppler.poppler_document_get_n_pages(document);
    bool any_japanese = false;
    for (int i = 0; i < count; i++) {
        guint first = reader->lines->len;
        PopplerPage *page = reader->poppler.poppler_document_get_page(document, i);
        if (page)
            add_page(reader, page, (uint32_t)i + 1);
        g_clear_pointer(&page, reader->poppler.g_object_unref);
        bool japanese = false;
        for (guint k = first; k < reader->lines->len && !japanese; k++)
            japanese = has_japanese(g_array_index(reader->lines, PrintedLine, k).text);
        any_japanese |= japanese;
        g_autofree char *number = g_strdup_printf("%d", i + 1);
        if (!japanese)
            tally_add(&pictures, number);
    }
    if (!any_japanese)
        return FAIL_UNREADABLE(reading, error, reading->source.name,
                               "has no Japanese text layer, as when it is scanned. Run it through "
                               "OCR first; or, if its text can be copied, install poppler-data.");
    if (pictures.count)
        observer_notice(
            reading->observer,
            translate_plural("%s: found no Japanese text on page %s, which may be scanned.",
                             "%s: found no Japanese text on pages %s, which may be scanned.",
                             pictures.count),
            reading->source.name, pictures.names->str);
    if (reader->vertical)
        observer_notice(reading->observer,
                        "%s: is written vertically, so letters that lie on their sides may be "
                        "misplaced. Read its Word file if you have it.",
                        reading->source.name);
    return true;
}

static bool load(PdfReader *reader, CorpusReading *reading, InputFile *file, JitaiError **error)
{
    static const char *const FUNCTIONS[] = {POPPLER_FUNCTIONS(LATE_NAME) NULL};
    const char *name = file_name(file);
    Poppler *poppler = &reader->poppler;
    g_autoptr(GBytes) content = file_load(file, error);
    if (!content || !late_library_load("libpoppler-glib.so.8", "libpoppler-glib8", FUNCTIONS,
                                       poppler, name, error))
        return false;
    g_autoptr(GError) cause = NULL;
    PopplerDocument *document = poppler->poppler_document_new_from_bytes(content, NULL, &cause);
    if (g_error_matches(cause, poppler->poppler_error_quark(), POPPLER_ERROR_ENCRYPTED))
        return reading_refuse_password(reading, name, error);
    if (!document)
        return FAIL_UNREADABLE(reading, error, name,
                               "is a PDF that is damaged or cut short. Save it again.");
    bool loaded = add_pages(reader, document, reading, error);
    poppler->g_object_unref(document);
    return loaded;
}

static void append_line(GString *text, Text line)
{
    line = trim_blanks(line);
    if (text->len && g_ascii_isalpha(text->str[text->len - 1]) && g_ascii_isalpha(*line.data))
        g_string_append_c(text, ' ');
    text_append(text, line);
}

static bool walk(Flow *flow, void *pointer, JitaiError **error)
{
    const GArray *lines = pointer;
    bool keeps_asides = flow->survey || flow->passages->unit != UNIT_UNTOLD;
    uint64_t asides = 0;
    for (guint i = 0; i < lines->len; i++) {
        const PrintedLine *line = &g_array_index(lines, PrintedLine, i);
        if (line->aside && !keeps_asides) {
            asides++;
            continue;
        }
        if (line->opens) {
            if (!flow_end_paragraph(flow, error))
                return false;
            flow->number = line->page == flow->page ? flow->number + 1 : 1;
            flow->page = line->page;
        }
        append_line(flow->text, line->text);
        if (!flow_check(flow, error))
            return false;
    }
    const CorpusReading *reading = flow->passages->reading;
    if (asides)
        observer_notice(
            reading->observer,
            translate_plural("%s: left out %" PRIu64
                             " label beside the prose. --unit paragraph reads them too.",
                             "%s: left out %" PRIu64
                             " labels beside the prose. --unit paragraph reads them too.",
                             asides),
            reading->source.name, asides);
    return true;
}

bool pdf_read(CorpusReading *reading, InputFile *file, JitaiError **error)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(PrintedLine));
    PdfReader reader = {.lines = lines};
    bool read = load(&reader, reading, file, error);
    if (read) {
        printed_drop_furniture(lines);
        printed_stack(lines);
        printed_find_paragraphs(lines);
        read = flow_read(reading, file, (FlowFormat){walk, lines, true}, error);
    }
    arena_free(&reader.arena);
    return read;
}
