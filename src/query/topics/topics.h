/* Each fills the answer to one topic. docs/questions.md has their columns. */
#pragma once

#include "query/inquiry.h"

typedef void TopicAnswer(Inquiry *inquiry);

TopicAnswer answer_pairs;
TopicAnswer answer_groups;
TopicAnswer answer_context;
TopicAnswer answer_documents;
TopicAnswer answer_chains;
TopicAnswer answer_patterns;
TopicAnswer answer_info;
TopicAnswer answer_causes; /* effects and requests too */
