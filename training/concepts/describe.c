/* Shows the trainers in this folder how the library reads each line of standard input:
 * `describe_concepts words` as words of the vocabulary, and `describe_concepts gists` as a gist. */
#include <stdio.h>

#include "concepts/gist.h"
#include "vectors/cut.h"

static void print_words(Text line)
{
    Piece pieces[PIECE_LIMIT];
    uint32_t count = cut_words(line, pieces);
    for (const Piece *piece = pieces; piece < pieces + count; piece++) {
        if (piece->form != FORM_PARTICLE)
            printf("%u ", piece->word ? piece->word : unknown_term(piece->text));
    }
}

static void print_gist(Text line)
{
    Gist gist = gist_of(TEXT(""), line);
    printf("%d %d %d", gist.unable, gist.near_miss, gist.wished);
    for (const GistWord *word = gist.words; word < gist.words + gist.count; word++)
        printf(" %u %u %u %u %d", word->term, word->tie, word->use, word->family, word->denied);
}

int main(int count, char **arguments)
{
    if (count != 2)
        return 2;
    void (*print)(Text) = strcmp(arguments[1], "words") == 0 ? print_words : print_gist;
    g_autofree char *line = NULL;
    size_t room = 0;
    for (ssize_t size; (size = getline(&line, &room, stdin)) > 0; putchar('\n'))
        print((Text){line, (size_t)size - 1});
    return 0;
}
