/* Cuts a compound or a short phrase into the words of the vectors' vocabulary. Its words are not
 * the tagger's: it knows many more parts and terms, and it reads what a base has stored as text. */
#pragma once

#include "vectors/vectors.h"

typedef enum {
    FORM_STEM, /* it needs an ending: 届か */
    FORM_WHOLE,
    FORM_PARTICLE,
    FORM_ENDING,
    FORM_COUNT,
} PieceForm;

typedef struct {
    Text text;
    WordId word; /* 0 for a run of one script that is no known word */
    PieceForm form;
    bool potential; /* 使える, whose word is 使う */
} Piece;

/* Of a longer text, only the last so many characters are read. */
enum {
    PIECE_LIMIT = 48
};

/* Returns the number of pieces. */
uint32_t cut_words(Text text, Piece pieces[PIECE_LIMIT]);
