/* Writes trees in CaboCha's lattice format. */
#include "input/trees/reader.h"
#include "output/analysis/lattice.h"
#include "output/analysis/tokens.h"

#define UNTAGGED TEXT("特殊,記号,*,*,*,*,*")

/* `name`, if not NULL, marks the start of a document and is used up. */
static void write_token(GString *out, Text written, Text features, const Text **name)
{
    if (!written.size)
        return;
    bool awkward = is_awkward(written);
    if (awkward)
        append_harmless(out, written, "　");
    else
        text_append(out, written);
    g_string_append_c(out, '\t');
    text_append(out, features);
    if (awkward) {
        text_append(out, TEXT(" " CABOCHA_WRITTEN_KEY));
        append_percent_encoded(out, written);
    }
    if (*name) {
        text_append(out, TEXT(" " CABOCHA_DOCUMENT_KEY));
        append_percent_encoded(out, **name);
        *name = NULL;
    }
    g_string_append_c(out, '\n');
}

/* "* 0 2D 0/1 0.000000": the positions count lines, and the parser has no score to give. */
static void write_header(GString *out, uint32_t index, int32_t head, BunsetsuWords lines)
{
    text_append(out, TEXT("* "));
    append_integer(out, index);
    g_string_append_c(out, ' ');
    append_integer(out, head);
    text_append(out, TEXT("D "));
    append_integer(out, lines.content);
    g_string_append_c(out, '/');
    append_integer(out, lines.ending);
    text_append(out, TEXT(" 0.000000\n"));
}

static BunsetsuWords find_lines(const Sentence *sentence, const Bunsetsu *bunsetsu)
{
    BunsetsuWords words = bunsetsu->words;
    BunsetsuWords lines = {0};
    uint32_t line = 0;
    for (uint32_t i = bunsetsu->first; i <= words.ending; i++) {
        WrittenMorpheme written = written_morpheme(sentence, i);
        line += written.before.size > 0;
        if (i == words.content)
            lines.content = line;
        lines.ending = line;
        line += (written.word.size > 0) + (written.after.size > 0);
    }
    return lines;
}

void write_cabocha(GString *out, const Document *document, uint32_t sentence_index,
                   const Sentence *sentence)
{
    const Text *name = sentence_index ? NULL : &document->name;
    for (uint32_t b = 0; b < sentence->bunsetsu_count; b++) {
        const Bunsetsu *bunsetsu = &sentence->bunsetsu[b];
        write_header(out, b, bunsetsu->head, find_lines(sentence, bunsetsu));
        for (uint32_t i = bunsetsu->first; i < bunsetsu->first + bunsetsu->count; i++) {
            WrittenMorpheme written = written_morpheme(sentence, i);
            write_token(out, written.before, UNTAGGED, &name);
            write_token(out, written.word, sentence->morphemes[i].entry->features, &name);
            write_token(out, written.after, UNTAGGED, &name);
        }
    }
    text_append(out, TEXT("EOS\n"));
}
