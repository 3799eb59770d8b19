/* CoNLL-U: a tree of words, which becomes a tree of bunsetsu. */
#include "base/cut.h"
#include "input/trees/formats.h"

enum {
    ID,
    FORM,
    LEMMA,
    UPOS,
    XPOS,
    FEATS,
    HEAD,
    DEPREL,
    DEPS,
    MISC,
    COLUMN_COUNT
};

typedef struct {
    Text form;
    Text tag;      /* XPOS */
    Text relation; /* without its subtype */
    Text misc;
    int32_t head;   /* from 0; -1 for a root */
    uint32_t begin; /* in the sentence's text */
    uint32_t bunsetsu;
} ConlluWord;

static bool split_columns(Text line, Text columns[COLUMN_COUNT])
{
    for (int i = 0; i < COLUMN_COUNT; i++) {
        if (!line.size)
            return false;
        columns[i] = text_cut(&line, '\t');
    }
    return true;
}

bool is_conllu_word(Text line)
{
    Text columns[COLUMN_COUNT];
    int32_t number;
    if (!split_columns(line, columns) || !take_integer(&columns[ID], &number) || columns[ID].size)
        return false;
    bool tagged = columns[UPOS].size &&
                  (g_ascii_isupper(columns[UPOS].data[0]) || text_equal(columns[UPOS], TEXT("_")));
    return tagged && take_integer(&columns[HEAD], &number) && !columns[HEAD].size &&
           columns[DEPREL].size && columns[DEPREL].data[0] >= 'A' && columns[DEPREL].data[0] <= 'z';
}

static const char *read_word(Text line, GArray *words)
{
    Text columns[COLUMN_COUNT];
    int32_t number;
    int32_t head;
    if (!split_columns(line, columns) || !take_integer(&columns[ID], &number))
        return N_("a word's line needs a number and nine more columns, parted by tabs");
    if (columns[ID].size) /* a range, 1-2, or an empty node, 1.1 */
        return NULL;
    if (number != (int32_t)words->len + 1)
        return N_("the words are not numbered in order from 1; a blank line may be missing");
    if (!take_integer(&columns[HEAD], &head) || columns[HEAD].size || head < 0)
        return N_("this word has no head");
    ConlluWord word = {columns[FORM], columns[XPOS], text_cut(&columns[DEPREL], ':'), columns[MISC],
                       head - 1};
    g_array_append_val(words, word);
    return NULL;
}

static void read_comment(Text line, TreeSentence *sentence, Text *text)
{
    Text value = line;
    text_cut(&value, '=');
    value = text_slice(value, text_starts_with(value, TEXT(" ")), value.size);
    if (text_starts_with(line, TEXT("# text =")))
        *text = value;
    if (text_starts_with(line, TEXT("# newdoc"))) {
        sentence->opens_document = true;
        text_append(g_string_truncate(sentence->document, 0), value);
    }
}

static bool has_item(const ConlluWord *word, Text item)
{
    Text rest;
    return find_item(word->misc, '|', item, &rest);
}

static bool any_has_item(const ConlluWord *words, uint32_t count, Text item)
{
    for (uint32_t i = 0; i < count; i++) {
        if (has_item(&words[i], item))
            return true;
    }
    return false;
}

/* Finds the words in the sentence's own line of text, if only spaces stand between them. */
static bool align_words(ConlluWord *words, uint32_t count, Text text)
{
    size_t at = 0;
    for (uint32_t i = 0; i < count; i++) {
        while (!text_starts_with(text_slice(text, at, text.size), words[i].form)) {
            if (at == text.size || !g_unichar_isspace(g_utf8_get_char(text.data + at)))
                return false;
            at = (size_t)(g_utf8_next_char(text.data + at) - text.data);
        }
        words[i].begin = i ? (uint32_t)at : 0;
        at += words[i].form.size;
    }
    return at == text.size;
}

/* A file that never says SpaceAfter=No does not mean a space after each Japanese word. */
static const char *join_words(ConlluWord *words, uint32_t count, GString *text)
{
    bool marks_spaces = any_has_item(words, count, TEXT("SpaceAfter=No"));
    for (uint32_t i = 0; i < count; i++) {
        words[i].begin = (uint32_t)text->len;
        Text written;
        if (find_item(words[i].misc, '|', TEXT(CONLLU_WRITTEN_KEY), &written)) {
            if (!append_percent_decoded(text, written))
                return N_("a word of this sentence has a broken escape");
            continue;
        }
        text_append(text, words[i].form);
        if (marks_spaces && i + 1 < count && !has_item(&words[i], TEXT("SpaceAfter=No")))
            g_string_append_c(text, ' ');
    }
    return NULL;
}

static bool has_relation(const ConlluWord *word, const char *const *relations)
{
    while (*relations && !text_equal(word->relation, text_of(*relations)))
        relations++;
    return *relations != NULL;
}

/* Trees over UniDic's short words give a prefix, and the first verb of 受け取る, arcs of any kind.
 */
static bool continues_word(const ConlluWord *previous, const ConlluWord *word)
{
    return text_equal(previous->tag, TEXT("接頭辞")) ||
           (text_starts_with(previous->tag, TEXT("動詞-")) &&
            text_starts_with(word->tag, TEXT("動詞-非自立可能")));
}

/* Without marks, a bunsetsu is a compound word with the function words that follow it. */
static bool starts_bunsetsu(const ConlluWord *words, uint32_t index)
{
    static const char *const TRAILING[] = {"case",  "mark", "aux",      "cop", "fixed", "flat",
                                           "punct", "dep",  "compound", "clf", NULL};
    static const char *const LEADING[] = {"compound", "nummod", "flat", "punct", NULL};
    const ConlluWord *word = &words[index];
    const ConlluWord *previous = &words[index - 1];
    GUnicodeType type = g_unichar_type(word->form.size ? g_utf8_get_char(word->form.data) : ' ');
    bool closes = type == G_UNICODE_CLOSE_PUNCTUATION || text_equal(word->form, TEXT("、")) ||
                  text_equal(word->form, TEXT("。"));
    if (closes || continues_word(previous, word) ||
        (word->head < (int32_t)index && word->head >= 0 && has_relation(word, TRAILING)))
        return false;
    return previous->head < (int32_t)index || !has_relation(previous, LEADING) ||
           text_equal(previous->form, TEXT("、"));
}

/* A bunsetsu hangs where its word nearest to the root does, which can make no cycle. */
static const char *group_words(ConlluWord *words, uint32_t count, GArray *bunsetsu)
{
    g_autofree int32_t *heads = g_new(int32_t, count);
    g_autofree uint32_t *depths = g_new(uint32_t, count);
    bool marked = any_has_item(words, count, TEXT("BunsetuBILabel="));
    for (uint32_t i = 0; i < count; i++) {
        heads[i] = words[i].head;
        if (heads[i] >= (int32_t)count)
            return N_("a word depends on one that this sentence does not have");
        if (!i ||
            (marked ? has_item(&words[i], TEXT("BunsetuBILabel=B")) : starts_bunsetsu(words, i)))
            g_array_append_vals(bunsetsu, &(GivenBunsetsu){words[i].begin, -1}, 1);
        words[i].bunsetsu = bunsetsu->len - 1;
    }
    if (!measure_depths(heads, count, depths))
        return N_("the heads of this sentence go round in a circle");
    for (uint32_t i = 0, top = 0; i < count; i++) {
        if (words[i].bunsetsu != words[top].bunsetsu || depths[i] <= depths[top])
            top = i;
        g_array_index(bunsetsu, GivenBunsetsu, words[i].bunsetsu).head =
            heads[top] < 0 ? -1 : (int32_t)words[heads[top]].bunsetsu;
    }
    return NULL;
}

const char *parse_conllu(Text lines, TreeSentence *sentence, uint64_t *line)
{
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(ConlluWord));
    Text text = TEXT("");
    const char *fault = NULL;
    for (; lines.size; ++*line) {
        Text next = text_cut(&lines, '\n');
        if (text_starts_with(next, TEXT("#")))
            read_comment(next, sentence, &text);
        else if ((fault = read_word(next, list)))
            return fault;
    }
    *line = 0;
    ConlluWord *words = (ConlluWord *)list->data;
    if (!any_has_item(words, list->len, TEXT(CONLLU_WRITTEN_KEY)) &&
        align_words(words, list->len, text))
        text_append(sentence->text, text);
    else
        fault = join_words(words, list->len, sentence->text);
    return fault ? fault : group_words(words, list->len, sentence->bunsetsu);
}
