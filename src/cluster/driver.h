/* What a cluster's driver does. */
#pragma once

#include "mining/ranking.h"
#include "store/database.h"

/* Ranks the cluster's records, and writes the top pairs and their evidence into a new base. */
bool driver_rank(const JitaiCluster *cluster, Database *database, Ranking *ranking,
                 const JitaiObserver *observer, JitaiError **error);
