/* Builds the indexes of a knowledge base, which is quicker once its tables are full. */
#include "store/index.h"

#include "store/copies.h"
#include "store/index_terms.h"

static const char indexes[] = "CREATE INDEX events_by_form ON events (form_key);"
                              "CREATE INDEX arguments_by_noun ON arguments (noun_key);"
                              "CREATE INDEX pairs_by_first ON pairs (first);"
                              "CREATE INDEX pairs_by_second ON pairs (second);"
                              "CREATE INDEX variants_by_first ON variants (first);"
                              "CREATE INDEX variants_by_second ON variants (second);";

bool index_build(Database *database, const Lexicon *lexicon, const Resources *resources,
                 JitaiError **error)
{
    database_execute(database, indexes);
    copies_find(database);
    return database_check(database, error) && index_terms(database, lexicon, resources, error);
}
