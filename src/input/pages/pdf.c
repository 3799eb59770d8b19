/* Reads the text layer of a PDF, with Poppler. */
#include <math.h>
#include <poppler.h>

#include "base/characters.h"
#include "base/cut.h"
#include "input/bytes/late_library.h"
#include "input/formats.h"
#include "input/pages/flow.h"
#include "input/pages/printed.h"
#include "input/table/prose.h"

#define POPPLER_FUNCTIONS(F)                                                                       \
    F(poppler_document_new_from_bytes)                                                             \
    F(poppler_document_get_n_pages) F(poppler_document_get_page) F(poppler_page_get_text)          \
        F(poppler_page_get_text_layout) F(poppler_error_quark) F(g_object_unref)

typedef struct {
    POPPLER_FUNCTIONS(LATE_MEMBER)
} Poppler;

typedef struct {
    Poppler poppler;
    Arena arena;
    GArray *lines;
    GString *line;
    uint32_t page;
} PdfReader;

/* Fonts often map a kanji to the radical that looks the same: ⼈ for 人, ⻑ for 長. */
static gunichar plain_character(gunichar character)
{
    static const gunichar RADICALS[] = U"⺠民⻁虎⻄西⻑長⻘青⻝食⻣骨⻤鬼⻨麦⻩黄⻫斉⻭歯⻯竜⻲亀";
    if (character < U'⺀' || character > U'⿕')
        return character;
    for (const gunichar *pair = RADICALS; *pair; pair += 2) {
        if (*pair == character)
            return pair[1];
    }
    g_unichar_fully_decompose(character, TRUE, &character, 1);
    return character;
}

/* Poppler takes the slack of a justified line, and the gap around a number, for spaces. */
static bool is_slack(const GString *line, const PopplerRectangle *space, gunichar next)
{
    bool beside_japanese = next > U'　' || char_before(text_of_buffer(line), line->len) > U'　';
    return beside_japanese && space->x2 - space->x1 < (space->y2 - space->y1) / 2;
}

static LineBox box_union(LineBox box, const PopplerRectangle *place)
{
    return (LineBox){fmin(box.left, place->x1), fmin(box.top, place->y1),
                     fmax(box.right, place->x2), fmax(box.bottom, place->y2)};
}

/* `places` has one for each character of `text`. */
static void add_line(PdfReader *reader, Text text, const PopplerRectangle *places)
{
    GString *line = g_string_truncate(reader->line, 0);
    LineBox box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t at = 0; at < text.size; places++) {
        gunichar character = char_take(text, &at);
        if (character != ' ' || !is_slack(line, places, char_at(text, at)))
            g_string_append_unichar(line, plain_character(character));
        if (!char_is_blank(character))
            box = box_union(box, places);
    }
    Text words = trim_end(text_of_buffer(line));
    if (words.size)
        g_array_append_val(reader->lines,
                           ((PrintedLine){arena_copy(&reader->arena, words), box, reader->page}));
}

/* Vertical writing runs down, and its lines follow each other to the left. */
static void turn_if_vertical(GArray *lines, guint first)
{
    double excess_height = 0;
    for (guint i = first; i < lines->len; i++) {
        LineBox box = g_array_index(lines, PrintedLine, i).box;
        excess_height += box.bottom - box.top - (box.right - box.left);
    }
    for (guint i = first; excess_height > 0 && i < lines->len; i++) {
        LineBox *box = &g_array_index(lines, PrintedLine, i).box;
        *box = (LineBox){box->top, -box->right, box->bottom, -box->left};
    }
}

static void add_page(PdfReader *reader, PopplerPage *page)
{
    g_autofree char *given = reader->poppler.poppler_page_get_text(page);
    g_autofree char *text = g_utf8_make_valid(given ? given : "", -1);
    g_autofree PopplerRectangle *places = NULL;
    guint count = 0;
    reader->poppler.poppler_page_get_text_layout(page, &places, &count);
    /* Should Poppler give fewer places than characters, the others stand at the origin. */
    size_t length = (size_t)g_utf8_strlen(text, -1);
    places = g_renew(PopplerRectangle, places, MAX(length, count) + 1);
    memset(places + count, 0, (MAX(length, count) - count) * sizeof *places);
    guint first = reader->lines->len;
    const PopplerRectangle *place = places;
    for (Text rest = text_of(text); rest.size;) {
        Text line = text_cut(&rest, '\n');
        add_line(reader, line, place);
        place += g_utf8_strlen(line.data, (gssize)line.size) + 1;
    }
    turn_if_vertical(reader->lines, first);
}

static bool add_pages(PdfReader *reader, PopplerDocument *document, CorpusReading *reading,
                      JitaiError **error)
{
    g_auto(NameTally) pictures = tally_create();
    int count = reader->poppler.poppler_document_get_n_pages(document);
    bool any_japanese = false;
    for (int i = 0; i < count; i++) {
        guint first = reader->lines->len;
        reader->page = (uint32_t)i + 1;
        PopplerPage *page = reader->poppler.poppler_document_get_page(document, i);
        if (page)
            add_page(reader, page);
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
        return FAIL_UNREADABLE(
            reading, error, reading->source.name,
            "has no Japanese text layer, as when it is scanned. Run it through OCR first.");
    if (pictures.count)
        observer_notice(reading->observer,
                        "%s: found no Japanese text on page%s %s, which may be scanned.",
                        reading->source.name, plural(pictures.count), pictures.names->str);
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

static bool walk(Flow *flow, void *pointer, JitaiError **error)
{
    const GArray *lines = pointer;
    for (guint i = 0; i < lines->len; i++) {
        const PrintedLine *line = &g_array_index(lines, PrintedLine, i);
        if (line->opens) {
            if (!flow_end_paragraph(flow, error))
                return false;
            flow->number = line->page == flow->page ? flow->number + 1 : 1;
            flow->page = line->page;
        }
        Text words = trim_blanks(line->text);
        if (flow->text->len && g_ascii_isalpha(flow->text->str[flow->text->len - 1]) &&
            g_ascii_isalpha(*words.data))
            g_string_append_c(flow->text, ' ');
        text_append(flow->text, words);
        if (!flow_check(flow, error))
            return false;
    }
    return true;
}

bool pdf_read(CorpusReading *reading, InputFile *file, JitaiError **error)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(PrintedLine));
    g_autoptr(GString) line = g_string_new("");
    PdfReader reader = {.lines = lines, .line = line};
    bool read = load(&reader, reading, file, error);
    if (read)
        printed_find_paragraphs(lines);
    read = read && flow_read(reading, file, (FlowFormat){walk, lines, true}, error);
    arena_free(&reader.arena);
    return read;
}
