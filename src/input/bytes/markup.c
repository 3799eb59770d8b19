/* Streams the elements and text of XML or HTML, with libxml2. It loads no DTD and no other file. */
#include "input/bytes/markup.h"

#include <libxml/HTMLparser.h>
#include <libxml/SAX2.h>

#include "input/bounds.h"

/* What libxml2 gives for each attribute in XML. */
enum {
    ATTRIBUTE_NAME,
    ATTRIBUTE_VALUE = 3,
    ATTRIBUTE_VALUE_END,
    ATTRIBUTE_PARTS,
};

typedef struct {
    Stream *stream;
    const MarkupHandler *handler;
    int deepest;
    JitaiError **error;
    xmlParserCtxt *parser;
    GString *text; /* from the stream */
    Text unread;   /* of that */
    int depth;
    size_t pending_bytes; /* since libxml2 last reported anything */
    bool failed;
} Markup;

Text element_attribute(const Element *element, const char *name)
{
    const unsigned char **parts = element->attributes;
    for (; element->attribute_count < 0 && parts && parts[0]; parts += 2) {
        if (!strcmp((const char *)parts[0], name))
            return text_of((const char *)parts[1]);
    }
    for (int i = 0; i < element->attribute_count; i++, parts += ATTRIBUTE_PARTS) {
        if (!strcmp((const char *)parts[ATTRIBUTE_NAME], name))
            return (Text){(const char *)parts[ATTRIBUTE_VALUE],
                          (size_t)(parts[ATTRIBUTE_VALUE_END] - parts[ATTRIBUTE_VALUE])};
    }
    return TEXT("");
}

char *element_copy_attribute(const Element *element, const char *name)
{
    Text value = element_attribute(element, name);
    return g_utf8_make_valid(value.size ? value.data : "", (gssize)MIN(value.size, PATH_MAX));
}

bool element_flag(const Element *element, const char *name)
{
    const unsigned char **parts = element->attributes;
    for (; element->attribute_count < 0 && parts && parts[0]; parts += 2) {
        if (!strcmp((const char *)parts[0], name))
            return true;
    }
    Text value = element_attribute(element, name);
    return text_equal(value, TEXT("1")) || text_equal(value, TEXT("true")) ||
           text_equal(value, TEXT("on"));
}

/* NULL after a failure. The parser is then starved of input, which is safe at any point. */
static Markup *markup_of(void *parser)
{
    Markup *markup = ((xmlParserCtxt *)parser)->_private;
    markup->pending_bytes = 0;
    return markup->failed ? NULL : markup;
}

static uint64_t line_of(void *parser)
{
    return (uint64_t)MAX(0, xmlSAX2GetLineNumber(parser));
}

static void open_element(void *parser, Element element)
{
    Markup *markup = markup_of(parser);
    if (!markup)
        return;
    const MarkupHandler *handler = markup->handler;
    element.depth = ++markup->depth;
    if (element.depth > markup->deepest)
        markup->failed =
            !FAIL_AT(markup->error, JITAI_ERROR_LIMIT, stream_name(markup->stream), line_of(parser),
                     "elements are nested over %d deep, which is the limit.", markup->deepest);
    else if (handler->open)
        markup->failed = !handler->open(handler->user_data, &element, markup->error);
}

static void on_html_open(void *parser, const xmlChar *name, const xmlChar **attributes)
{
    open_element(parser, (Element){(const char *)name, 0, attributes, -1});
}

static void on_xml_open(void *parser, const xmlChar *name, const xmlChar *prefix G_GNUC_UNUSED,
                        const xmlChar *uri G_GNUC_UNUSED, int namespace_count G_GNUC_UNUSED,
                        const xmlChar **namespaces G_GNUC_UNUSED, int attribute_count,
                        int default_count G_GNUC_UNUSED, const xmlChar **attributes)
{
    open_element(parser, (Element){(const char *)name, 0, attributes, attribute_count});
}

static void on_close(void *parser, const xmlChar *name)
{
    Markup *markup = markup_of(parser);
    if (!markup)
        return;
    const MarkupHandler *handler = markup->handler;
    Element element = {(const char *)name, markup->depth--};
    markup->failed = handler->close && !handler->close(handler->user_data, &element, markup->error);
}

static void on_xml_close(void *parser, const xmlChar *name, const xmlChar *prefix G_GNUC_UNUSED,
                         const xmlChar *uri G_GNUC_UNUSED)
{
    on_close(parser, name);
}

static void on_text(void *parser, const xmlChar *data, int size)
{
    Markup *markup = markup_of(parser);
    if (!markup || !markup->handler->text)
        return;
    Text text = {(const char *)data, (size_t)size};
    markup->failed =
        !markup->handler->text(markup->handler->user_data, text, line_of(parser), markup->error);
}

static void on_comment(void *parser, const xmlChar *text G_GNUC_UNUSED)
{
    markup_of(parser);
}

/* A DTD's entities are how XML is made to explode or to read other files; Office writes none. */
static void on_doctype(void *parser, const xmlChar *name G_GNUC_UNUSED,
                       const xmlChar *public_id G_GNUC_UNUSED,
                       const xmlChar *system_id G_GNUC_UNUSED)
{
    Markup *markup = markup_of(parser);
    if (markup)
        markup->failed = !FAIL_AT(markup->error, JITAI_ERROR_INPUT, stream_name(markup->stream),
                                  line_of(parser), "has a DOCTYPE. Save it again.");
    xmlStopParser(parser);
}

/* libxml2 holds a tag whole, and compares each of its attributes with all the others. */
static bool check_pending(Markup *markup, Text text)
{
    const char *name = stream_name(markup->stream);
    const xmlParserCtxt *parser = markup->parser;
    if (MAX(parser->maxatts, parser->nsNr) > 2 * ATTRIBUTE_PARTS * (LIMIT_ATTRIBUTES + 2))
        return FAIL_AT(markup->error, JITAI_ERROR_LIMIT, name, line_of(markup->parser),
                       "an element has over %d attributes, which is the limit.", LIMIT_ATTRIBUTES);
    markup->pending_bytes += text.size;
    return markup->pending_bytes <= LIMIT_RECORD_BYTES ||
           FAIL_AT(markup->error, JITAI_ERROR_LIMIT, name, line_of(markup->parser),
                   "a tag or a comment is over %d MB, which is the limit.", LIMIT_RECORD_MEGABYTES);
}

/* Word's <![if …]> is a comment to a browser, but text to libxml2, which does skip <?xif …>. */
static void hide_marked_sections(GString *text)
{
    char *end = text->str + text->len;
    for (char *at = text->str; (at = memmem(at, (size_t)(end - at), "<![", 3)); at++) {
        at[1] = '?';
        at[2] = 'x';
    }
}

/* The last two bytes are held back until the next read, since they may begin a <![. */
static bool refill(Markup *markup)
{
    GString *text = markup->text;
    while (!markup->unread.size) {
        g_string_erase(text, 0, markup->unread.data ? markup->unread.data - text->str : 0);
        Text more;
        ReadStatus status = stream_read(markup->stream, &more, markup->error);
        if (status == READ_FAILED)
            return false;
        text_append(text, more);
        if (markup->parser->html)
            hide_marked_sections(text);
        markup->unread = (Text){text->str, text->len - (status == READ_OK ? MIN(text->len, 2) : 0)};
        if (status == READ_END)
            break;
    }
    return true;
}

static int supply(void *pointer, char *buffer, int capacity)
{
    Markup *markup = pointer;
    markup->failed = markup->failed || !refill(markup);
    Text piece = text_slice(markup->unread, 0, MIN(markup->unread.size, (size_t)capacity));
    markup->failed = markup->failed || !check_pending(markup, piece);
    if (markup->failed)
        return 0;
    /* libxml2 takes NUL for the end of the input. */
    for (size_t i = 0; i < piece.size; i++)
        buffer[i] = (char)(piece.data[i] ? piece.data[i] : ' ');
    markup->unread = (Text){markup->unread.data + piece.size, markup->unread.size - piece.size};
    return (int)piece.size;
}

bool markup_read_xml(Stream *stream, const MarkupHandler *handler, JitaiError **error)
{
    g_autoptr(GString) text = g_string_new("");
    Markup markup = {stream, handler, LIMIT_DEPTH, error, .text = text};
    xmlInitParser();
    xmlParserCtxt *parser = markup.parser = xmlNewParserCtxt();
    parser->_private = &markup;
    *parser->sax = (xmlSAXHandler){.initialized = XML_SAX2_MAGIC,
                                   .internalSubset = on_doctype,
                                   .startElementNs = on_xml_open,
                                   .endElementNs = on_xml_close,
                                   .characters = on_text,
                                   .ignorableWhitespace = on_text,
                                   .comment = on_comment};
    /* Without a DTD, NOENT only turns &amp; in an attribute into &. */
    xmlCtxtReadIO(parser, supply, NULL, &markup, NULL, NULL,
                  XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_IGNORE_ENC);
    const xmlError *fault = xmlCtxtGetLastError(parser);
    if (!markup.failed && !parser->wellFormed) {
        const char *message = fault && fault->message ? fault->message : translate("cut short");
        markup.failed = !FAIL_AT(
            error, JITAI_ERROR_INPUT, stream_name(stream), fault ? (uint64_t)fault->line : 0,
            "broken XML (%.*s). Save it again.", (int)strcspn(message, "\n"), message);
    }
    xmlFreeDoc(parser->myDoc);
    xmlFreeParserCtxt(parser);
    return !markup.failed;
}

bool markup_read_html(Stream *stream, const MarkupHandler *handler, JitaiError **error)
{
    g_autoptr(GString) text = g_string_new("");
    Markup markup = {stream, handler, LIMIT_HTML_DEPTH, error, .text = text};
    xmlInitParser();
    htmlParserCtxt *parser = markup.parser = htmlNewParserCtxt();
    parser->_private = &markup;
    *parser->sax = (xmlSAXHandler){.startElement = on_html_open,
                                   .endElement = on_close,
                                   .characters = on_text,
                                   .ignorableWhitespace = on_text,
                                   .comment = on_comment};
    /* RECOVER makes a script run to </script>, not to the first end tag in its strings. */
    htmlCtxtReadIO(parser, supply, NULL, &markup, NULL, "UTF-8",
                   HTML_PARSE_RECOVER | HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC);
    htmlFreeParserCtxt(parser);
    return !markup.failed;
}
