/* Has several trained models label the lessons that have no labels. Together they are better than
 * any one of them, and a model that learns from them on much text keeps most of that. */
#pragma once

#include "lesson.h"

/* `teachers` holds a LinkScorer for each model. */
void teach_lesson(const GPtrArray *teachers, Lesson *lesson, Arena *arena);
