/* What a cluster's driver does: sends out the steps, and writes the top pairs with their evidence.
 */
#include "cluster/driver.h"

#include "cluster/plan.h"
#include "cluster/steps.h"
#include "mining/method.h"
#include "store/quotes.h"
#include "store/results.h"
#include "store/store.h"

typedef struct {
    const JitaiCluster *cluster;
    const JitaiObserver *observer;
    const Step *step;
    Ranking *ranking;
} Driver;

static bool fail_in_cluster(JitaiError **error)
{
    return FAIL(error, JITAI_ERROR_CANCELLED, "the cluster did not finish a step.");
}

static bool absorb_result(void *context, const char *data, size_t size)
{
    const Driver *driver = context;
    driver->step->absorb(driver->ranking, (Text){data, size});
    return true;
}

static bool run_step(void *context, const Step *step, Ranking *ranking, JitaiError **error)
{
    Driver *driver = context;
    driver->step = step;
    driver->ranking = ranking;
    g_autoptr(GString) plan = g_string_new(NULL);
    plan_write(plan, step, ranking, driver->cluster->piece_count);
    JitaiStep told = {step->stage,       step->input, step->output,
                      step->keeps_input, plan->str,   plan->len};
    return observer_progress(driver->observer, step->stage, 0, 0, error) &&
           (driver->cluster->run(driver->cluster->user_data, &told,
                                 &(JitaiSink){absorb_result, driver}) ||
            fail_in_cluster(error));
}

static bool add_rows(void *results, const char *data, size_t size)
{
    results_add(results, (Text){data, size});
    return true;
}

static bool write_top_pairs(Driver *driver, Database *database, Ranking *ranking,
                            JitaiError **error)
{
    const JitaiCluster *cluster = driver->cluster;
    g_autoptr(Results) results = results_create(database, ranking);
    if (!run_step(driver, &step_tabulate_pairs, ranking, error))
        return false;
    uint64_t most = method_of(&ranking->settings)->most_pairs(ranking);
    if (!cluster->finish(cluster->user_data, DATASET_TABLE, most, &(JitaiSink){add_rows, results}))
        return fail_in_cluster(error);
    return results_write(results, most, driver->observer, error);
}

/* The blocks go to a temporary table, which hides the base's own until it is dropped. */
static void store_documents(Database *database, Text rows)
{
    database_execute(database,
                     "CREATE TEMP TABLE blocks (first_document INTEGER PRIMARY KEY, data)");
    g_auto(Statement) block = statement_prepare(database, "INSERT INTO temp.blocks VALUES (?, ?)");
    g_auto(Statement) document =
        statement_prepare(database, "INSERT INTO documents (id, label) VALUES (?, ?)");
    g_auto(Arena) arena = {0};
    uint64_t totals[2] = {0};
    for (Row row; row_next(&rows, &row); arena_reset(&arena)) {
        Block read;
        if (row.key == TOTALS_KEY) {
            uint64_t part[2];
            PLAIN_READ(&(ByteReader){row.payload}, part);
            totals[0] += part[0];
            totals[1] += part[1];
        } else if (block_read(row.payload, &arena, &read)) {
            RUN(&block, INTEGER(row.key), BLOB(row.payload));
            RUN(&document, INTEGER(row.key), STRING(read.documents[0].name));
        }
    }
    store_set(database, "records", INTEGER(0));
    store_set(database, "documents", INTEGER(totals[0]));
    store_set(database, "sentences", INTEGER(totals[1]));
}

static bool write_evidence(Driver *driver, Database *database, Ranking *ranking, JitaiError **error)
{
    quotes_list_documents(database, &ranking->quoted);
    if (!run_step(driver, &step_pick_documents, ranking, error))
        return false;
    store_documents(database, text_of_buffer(ranking->collected));
    if (!quotes_fetch(database, driver->observer, error))
        return false;
    database_execute(database, "DROP TABLE temp.blocks");
    return true;
}

bool driver_rank(const JitaiCluster *cluster, Database *database, Ranking *ranking,
                 const JitaiObserver *observer, JitaiError **error)
{
    Driver driver = {cluster, observer};
    Runner runner = {run_step, &driver, observer};
    return method_of(&ranking->settings)->rank(ranking, &runner, error) &&
           write_top_pairs(&driver, database, ranking, error) &&
           write_evidence(&driver, database, ranking, error);
}
