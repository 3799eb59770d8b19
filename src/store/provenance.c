/* What analysed the documents of a knowledge base. */
#include "store/provenance.h"

#include <inttypes.h>

#include "store/store.h"
#include "store/upgrade/format_1.h"

static const char *const model_settings[MODEL_COUNT] = {
    [MODEL_PARSER] = "parser_model",
    [MODEL_ROLES] = "roles_model",
    [MODEL_WORDS] = "words_list",
};

Provenance provenance_read(Database *database)
{
    g_auto(Arena) arena = {0};
    int64_t format = store_format(database);
    Provenance provenance = {
        format == STORE_FORMAT &&
            text_equal(store_setting(database, "analysis", &arena), text_of(analysis_version())),
        .lacked_models = text_equal(store_setting(database, "lacked_models", &arena), TEXT("1")),
    };
    for (ModelOption i = 0; i < MODEL_COUNT; i++) {
        const char *digits = store_setting(database, model_settings[i], &arena).data;
        uint64_t checksum = g_ascii_strtoull(digits, NULL, 16);
        provenance.models.checksums[i] = format == 1 && format_1_shipped(checksum) ? 0 : checksum;
    }
    return provenance;
}

void provenance_write(Database *database, OwnModels models, bool lacked_models)
{
    store_set(database, "version", STRING(TEXT(JITAI_VERSION)));
    store_set(database, "analysis", STRING(text_of(analysis_version())));
    if (lacked_models)
        store_set(database, "lacked_models", INTEGER(1));
    for (ModelOption i = 0; i < MODEL_COUNT; i++) {
        g_autofree char *digits = g_strdup_printf("%016" PRIx64, models.checksums[i]);
        store_set(database, model_settings[i], STRING(text_of(digits)));
    }
}

bool provenance_is_stale(const Provenance *provenance, OwnModels at_hand)
{
    return !provenance->current ||
           (provenance->lacked_models && own_models_equal(provenance->models, at_hand));
}
