/* The line formats of CaboCha, which J.DepP and GiNZA imitate, and of KNP. */
#include "base/cut.h"
#include "input/trees/formats.h"

/* A head and the kind of its arc: 12D, -1D, 3P. */
static bool take_head(Text *line, int32_t *head)
{
    Text field = text_cut(line, ' ');
    return take_integer(&field, head) && field.size && field.size <= 2 &&
           g_ascii_isupper(field.data[0]);
}

static bool take_mark(Text *line, char mark)
{
    return text_equal(text_cut(line, ' '), (Text){&mark, 1});
}

/* "* 0 2D 0/1 0.000000". The Kyoto corpus numbers its bunsetsu too, in KNP's format. */
static bool read_numbered(Text line, char mark, int32_t *number, int32_t *head)
{
    return take_mark(&line, mark) && take_integer(&line, number) && !text_cut(&line, ' ').size &&
           take_head(&line, head);
}

/* "* 2D <体言>", or with + a basic phrase within a bunsetsu. */
static bool read_unnumbered(Text line, char mark, int32_t *head)
{
    return take_mark(&line, mark) && take_head(&line, head);
}

bool is_cabocha_bunsetsu(Text line)
{
    int32_t number;
    int32_t head;
    return read_numbered(line, '*', &number, &head);
}

static bool read_knp_head(Text line, char mark, int32_t *head)
{
    int32_t number;
    return read_unnumbered(line, mark, head) || read_numbered(line, mark, &number, head);
}

bool is_knp_bunsetsu(Text line)
{
    int32_t head;
    return read_knp_head(line, '*', &head);
}

static void open_bunsetsu(TreeSentence *sentence, int32_t head)
{
    GivenBunsetsu bunsetsu = {(uint32_t)sentence->text->len, head};
    g_array_append_val(sentence->bunsetsu, bunsetsu);
}

static void open_document(TreeSentence *sentence)
{
    sentence->opens_document = true;
    g_string_truncate(sentence->document, 0);
}

/* wiki0001-02 gives wiki0001; 0002000000 is too long to be a sentence's number. */
static Text without_sentence_number(Text id)
{
    const char *dash = id.size ? memrchr(id.data, '-', id.size) : NULL;
    size_t size = dash ? (size_t)(dash - id.data) : 0;
    Text suffix = text_slice(id, size + 1, dash ? id.size : 0);
    int32_t number;
    bool numbered = suffix.size <= 4 && take_integer(&suffix, &number) && !suffix.size;
    return text_slice(id, 0, numbered ? size : 0);
}

/* "# S-ID:w201106-0002000000-1 KNP:4.2". A sentence whose parentheses were cut out, and what was
 * cut out of it, have a second number. */
static void read_sentence_id(Text comment, TreeSentence *sentence)
{
    Text id;
    Text unused;
    if (!find_item(comment, ' ', TEXT("S-ID:"), &id))
        return;
    sentence->fragment = find_item(comment, ' ', TEXT("括弧始"), &unused);
    Text name = without_sentence_number(id);
    if ((sentence->fragment || find_item(comment, ' ', TEXT("括弧削除"), &unused)) &&
        without_sentence_number(name).size)
        name = without_sentence_number(name);
    if (!name.size || !text_equal(name, text_of_buffer(sentence->document))) {
        open_document(sentence);
        text_append(sentence->document, name);
    }
}

static const char *read_cabocha_word(Text line, TreeSentence *sentence)
{
    if (!memchr(line.data, '\t', line.size))
        return N_("this line is neither a bunsetsu, a word nor EOS");
    if (!sentence->bunsetsu->len)
        return N_("a word stands before the first bunsetsu");
    Text surface = text_cut(&line, '\t');
    Text value;
    if (find_item(line, ' ', TEXT(CABOCHA_DOCUMENT_KEY), &value)) {
        open_document(sentence);
        if (!append_percent_decoded(sentence->document, value))
            return N_("the document's name has a broken escape");
    }
    if (find_item(line, ' ', TEXT(CABOCHA_WRITTEN_KEY), &value))
        return append_percent_decoded(sentence->text, value) ? NULL
                                                             : N_("a word has a broken escape");
    text_append(sentence->text, surface);
    return NULL;
}

static const char *read_cabocha_line(Text line, TreeSentence *sentence)
{
    int32_t number;
    int32_t head;
    if (read_numbered(line, '*', &number, &head)) {
        if (number != (int32_t)sentence->bunsetsu->len)
            return N_("the bunsetsu are not numbered in order from 0; an EOS may be missing");
        open_bunsetsu(sentence, head);
    } else if (text_starts_with(line, TEXT("#! DOC\t")) ||
               text_starts_with(line, TEXT("#! DOC "))) {
        open_document(sentence);
    } else if (text_starts_with(line, TEXT("#")) && !sentence->bunsetsu->len) {
        read_sentence_id(line, sentence);
    } else if (line.size && !text_starts_with(line, TEXT("#! "))) {
        return read_cabocha_word(line, sentence);
    }
    return NULL;
}

/* A space is written "\ " by JUMAN and "\␣" by Juman++. */
static const char *read_knp_word(Text line, TreeSentence *sentence)
{
    if (!sentence->bunsetsu->len)
        return N_("a word stands before the first bunsetsu");
    if (!memchr(line.data, ' ', line.size))
        return N_("this line is neither a bunsetsu, a word nor EOS");
    bool space = line.data[0] == ' ' || text_starts_with(line, TEXT("\\  ")) ||
                 text_starts_with(line, TEXT("\\␣ "));
    text_append(sentence->text, space ? TEXT(" ") : text_cut(&line, ' '));
    return NULL;
}

/* Published files have stray letters before the sign: s# S-ID:1. */
static bool is_knp_comment(Text line)
{
    Text id;
    return text_starts_with(line, TEXT("#")) || text_starts_with(line, TEXT(";")) ||
           find_item(line, ' ', TEXT("S-ID:"), &id);
}

static const char *read_knp_line(Text line, TreeSentence *sentence)
{
    int32_t head;
    bool alternative =
        text_starts_with(line, TEXT("@ ")) && !text_starts_with(line, TEXT("@ @ @ "));
    if (read_knp_head(line, '*', &head))
        open_bunsetsu(sentence, head);
    else if (text_starts_with(line, TEXT("# S-ID")) && sentence->bunsetsu->len)
        return N_("a sentence starts before the last one's EOS");
    else if (!sentence->bunsetsu->len && is_knp_comment(line))
        read_sentence_id(line, sentence);
    else if (line.size && !alternative && !read_knp_head(line, '+', &head))
        return read_knp_word(line, sentence);
    return NULL;
}

static const char *read_lines(Text lines, TreeSentence *sentence, uint64_t *line,
                              const char *(*read_line)(Text, TreeSentence *))
{
    for (; lines.size; ++*line) {
        const char *fault = read_line(text_cut(&lines, '\n'), sentence);
        if (fault)
            return fault;
    }
    return NULL;
}

const char *parse_cabocha(Text lines, TreeSentence *sentence, uint64_t *line)
{
    return read_lines(lines, sentence, line, read_cabocha_line);
}

const char *parse_knp(Text lines, TreeSentence *sentence, uint64_t *line)
{
    return read_lines(lines, sentence, line, read_knp_line);
}
