/* What each format of trees supplies to the reader, and the helpers that they share. */
#pragma once

#include "input/trees/reader.h"

/* Each takes the lines of one sentence, without the line that ends it. It returns NULL, or what is
 * wrong, having set `*line` to the number of lines before the one at fault. */
const char *parse_cabocha(Text lines, TreeSentence *sentence, uint64_t *line);
const char *parse_knp(Text lines, TreeSentence *sentence, uint64_t *line);
const char *parse_conllu(Text lines, TreeSentence *sentence, uint64_t *line);

/* Whether a line can only come from that format. */
bool is_cabocha_bunsetsu(Text line);
bool is_knp_bunsetsu(Text line);
bool is_conllu_word(Text line);

/* Reads a whole number, maybe negative, and moves past it. */
bool take_integer(Text *text, int32_t *number);

/* Among `items`, parted by `separator`, finds the first that starts with `key`. */
bool find_item(Text items, char separator, Text key, Text *value);

/* False for a bad escape, or one that gives no UTF-8. */
bool append_percent_decoded(GString *out, Text encoded);

/* Sets how many arcs each node is from a root, whose head is -1. False if the heads go round. */
bool measure_depths(const int32_t *heads, uint32_t count, uint32_t *depths);
