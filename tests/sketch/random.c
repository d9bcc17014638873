/* Random sequences of edits, on an empty deck of each dialect and on the examples. Before each edit every block gets
 * its number for a comment, by which the parts are known again afterwards, whatever has moved or been renamed. */
#include "tests/sketch/builder.h"

#include "engine/edit/parts.h"
#include "engine/run/run.h"
#include "engine/survey/system.h"

#define EDITS 45
#define RUN_STEPS 4000

#define require(step, condition)                                                                                       \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    if (!(condition))                                                                                                  \
      fail (step, #condition);                                                                                         \
  }                                                                                                                    \
  G_STMT_END

typedef enum
{
  ADD,
  JOIN,
  REMOVE,
  ANSWER,
} Gesture;

typedef struct
{
  Builder before, after;
  Gesture gesture;
  const GpssPart *subject, *object; /* in `before` */
  GpssPartKind kind;
  int way;
  GpssAsk ask;
  char *answer;
  GpssPart **images; /* for each old block, the new part that has its line, or NULL */
} Step;

G_GNUC_NORETURN static void
fail (const Step *step, const char *condition)
{
  g_printerr ("Before:\n%s\nAfter:\n%s\n", builder_get_text (&step->before), builder_get_text (&step->after));
  g_error ("Gesture %u (kind %u, question %u, way %d, answer “%s”) from block %u to %u: not %s", step->gesture,
           step->kind, step->ask, step->way, step->answer != NULL ? step->answer : "",
           step->subject != NULL ? step->subject->first : 0, step->object != NULL ? step->object->first : 0, condition);
}

static Builder
number_blocks (const Builder *builder)
{
  const GpssModel *model = builder->sketch->model;
  g_autoptr (GArray) replacements = gpss_replacements_new ();

  for (guint block = 1; block <= gpss_model_count_blocks (model); block++)
    {
      const GpssStatement *statement = gpss_model_get_block (model, block);
      g_autofree char *comment =
          g_strdup_printf ("%sblock %u", gpss_statement_is_open_end (statement) ? "? " : "", block);

      if (!statement->expanded)
        gpss_edit_set_comment (gpss_model_get_deck (model), statement, comment, replacements);
    }

  g_autofree char *text = gpss_replacements_apply (replacements, builder_get_text (builder));
  return builder_init (text);
}

/* Choosing an edit */

static guint
draw (GRand *random, guint count)
{
  return (guint) g_rand_int_range (random, 0, (gint32) count);
}

/* NULL now and then, and if there is none. */
static const GpssPart *
draw_part (GRand *random, const GpssSketch *sketch)
{
  for (guint tries = 0; tries < 4 && sketch->parts->len > 0; tries++)
    {
      const GpssPart *part = sketch->parts->pdata[draw (random, sketch->parts->len)];

      if (gpss_palette_has (part->kind))
        return part;
    }
  return NULL;
}

static guint
block_of (const GpssPart *part)
{
  return part != NULL ? part->first : 0;
}

/* Sources are slow enough for no server to be overloaded, and a join waits for no more than any split makes. */
static char *
draw_answer (GRand *random, const Step *step, const GpssPartQuestion *question)
{
  const guint number = 2 + draw (random, 7);

  if (question->options != NULL)
    return g_strdup (question->options->pdata[draw (random, question->options->len)]);
  if (question->ask == GPSS_ASK_NAME)
    return g_strdup_printf ("%s%u", draw (random, 2) ? "Z" : "Workshop", 2 + draw (random, 900));
  if (question->timed_block != 0)
    return g_strdup_printf (draw (random, 2) ? "%u" : "%u ± 1", number);
  if (question->ask == GPSS_ASK_VALUE)
    return g_strdup ("C1");
  if (question->ask == GPSS_ASK_PIECES && step->subject->kind == GPSS_PART_JOIN)
    return g_strdup ("2");
  return question->placeholder != NULL && draw (random, 3) == 0 ? g_strdup ("") : g_strdup_printf ("%u", number);
}

static GpssChange *
draw_reply (GRand *random, Step *step, GError **error)
{
  g_autoptr (GArray) questions = gpss_sketch_list_questions (step->before.sketch, step->subject);
  const GpssPartQuestion *question = &g_array_index (questions, GpssPartQuestion, draw (random, questions->len));

  step->ask = question->ask;
  step->way = question->way;
  step->answer = draw_answer (random, step, question);
  if (step->ask == GPSS_ASK_WAY)
    step->object = gpss_sketch_find_part (step->before.sketch, (guint) g_ascii_strtoull (step->answer, NULL, 10));
  return gpss_edit_answer (step->before.flow, block_of (step->subject), step->ask, step->way, step->answer, error);
}

static GpssChange *
draw_join (GRand *random, Step *step, GError **error)
{
  g_autoptr (GArray) ways = gpss_list_joins (step->before.flow, step->subject->first, step->object->first, error);

  if (ways == NULL)
    return NULL;
  step->way = g_array_index (ways, int, draw (random, ways->len));
  return gpss_edit_join (step->before.flow, step->subject->first, step->way, step->object->first, error);
}

static GpssChange *
draw_edit (GRand *random, Step *step, GError **error)
{
  static const Gesture gestures[] = { ADD, ADD, ADD, JOIN, JOIN, JOIN, JOIN, ANSWER, ANSWER, ANSWER, ANSWER, REMOVE };
  const GpssPart *other = draw_part (random, step->before.sketch);
  g_autoptr (GArray) blocks = g_array_new (FALSE, FALSE, sizeof (guint));

  step->subject = draw_part (random, step->before.sketch);
  step->gesture = other != NULL ? gestures[draw (random, G_N_ELEMENTS (gestures))] : ADD;
  if (step->gesture == ADD)
    {
      step->kind = draw (random, 3) > 0 ? draw (random, GPSS_PART_EXIT + 1) : draw (random, GPSS_PART_GROUP + 1);
      step->subject = draw (random, 3) > 0 ? step->subject : NULL;
      return gpss_edit_add_part (step->before.flow, step->kind, block_of (step->subject), GPSS_JOIN_USUAL, error);
    }
  if (step->gesture == ANSWER || step->subject == NULL)
    {
      step->gesture = ANSWER;
      return draw_reply (random, step, error);
    }
  step->object = step->gesture == JOIN ? other : NULL;
  if (step->gesture == JOIN)
    return draw_join (random, step, error);
  return gpss_edit_remove_parts (step->before.flow, g_array_append_vals (blocks, &step->subject->first, 1), error);
}

/* What must hold afterwards */

static void
find_images (Step *step)
{
  const GpssModel *model = step->after.sketch->model;

  step->images = g_new0 (GpssPart *, gpss_model_count_blocks (step->before.sketch->model) + 1);
  for (guint block = 1; block <= gpss_model_count_blocks (model); block++)
    {
      const char *mark = strstr (gpss_model_get_block (model, block)->comment, "block ");

      if (mark != NULL)
        step->images[g_ascii_strtoull (mark + strlen ("block "), NULL, 10)] =
            gpss_sketch_find_part (step->after.sketch, block);
    }
}

static const GpssPart *
get_selected (const Step *step)
{
  return gpss_sketch_find_part (step->after.sketch, step->after.selected);
}

static const GpssPart *
find_image (const Step *step, const GpssPart *part)
{
  if (part == step->subject && part != NULL && step->gesture != ADD)
    return get_selected (step);
  for (guint block = block_of (part); part != NULL && block <= part->last; block++)
    if (step->images[block] != NULL)
      return step->images[block];
  return NULL;
}

static const GpssPart *
follow (const GpssPart *part, guint way)
{
  return way < part->ways->len ? gpss_way_follow (gpss_part_get_way (part, way)) : NULL;
}

static gboolean
leads_to (const GpssPart *part, const GpssPart *target)
{
  for (guint way = 0; way < part->ways->len; way++)
    if (follow (part, way) == target)
      return TRUE;
  return FALSE;
}

/* Straight, or through the queue that it has. */
static gboolean
comes_to (const GpssPart *reached, const GpssPart *target)
{
  return reached == target || (reached != NULL && reached->kind == GPSS_PART_QUEUE && follow (reached, 0) == target);
}

static gboolean
aims_way (const Step *step, const GpssPart *part, guint way)
{
  if (part != step->subject)
    return FALSE;
  if (step->gesture == ADD)
    return leads_to (find_image (step, part), get_selected (step)) || follow (part, way) == NULL;
  if (step->gesture == ANSWER && step->ask != GPSS_ASK_WAY)
    return step->ask == GPSS_ASK_ROOM && way == 1;
  return (int) way == step->way || follow (part, way) == NULL
         || (gpss_part_is_choice (part) && follow (part, way) == step->object);
}

/* Every way that the edit was not about leads where it led. */
static void
check_ways (const Step *step, const GpssPart *part, const GpssPart *image)
{
  const gboolean keeps_order = part->kind != GPSS_PART_FIRST_FREE && part->ways->len == image->ways->len;

  for (guint way = 0; way < part->ways->len; way++)
    {
      const GpssPart *target = follow (part, way);
      gboolean is_kept = aims_way (step, part, way) || (step->gesture == REMOVE && target == step->subject);

      for (guint other = keeps_order ? way : 0; other < (keeps_order ? way + 1 : image->ways->len); other++)
        is_kept |= comes_to (follow (image, other), find_image (step, target));
      is_kept |= part == step->subject && part->kind == GPSS_PART_BREAKDOWN && step->way == GPSS_JOIN_STOPS;
      require (step, is_kept || (target != NULL && !gpss_palette_has (target->kind)));
    }
}

static const GpssPartQuestion *
find_question (const GArray *questions, GpssAsk ask, int way)
{
  for (guint index = 0; index < questions->len; index++)
    if (g_array_index (questions, GpssPartQuestion, index).ask == ask
        && g_array_index (questions, GpssPartQuestion, index).way == way)
      return &g_array_index (questions, GpssPartQuestion, index);
  return NULL;
}

/* Whether the edit gives the question another answer without being about it. */
static gboolean
follows_from_edit (const Step *step, const GpssPart *part, const GpssPartQuestion *question)
{
  const gboolean is_answer = step->gesture == ANSWER;

  switch (question->ask)
    {
    case GPSS_ASK_NAME:
      return question->answer[0] == '\0'
             || (is_answer && (step->ask == GPSS_ASK_NAME || step->ask == GPSS_ASK_SAME_SERVER)
                 && (part == step->subject || gpss_part_is_server (part) || part->kind == GPSS_PART_QUEUE));
    case GPSS_ASK_SUBJECT:
    case GPSS_ASK_VALUE:
    case GPSS_ASK_BOUND:
      return is_answer && (step->ask == GPSS_ASK_NAME || part == step->subject);
    case GPSS_ASK_SHARE:
      return part == step->subject || step->gesture == REMOVE;
    case GPSS_ASK_CAPACITY:
      return is_answer && step->ask == GPSS_ASK_CAPACITY;
    default:
      return question->ask == GPSS_ASK_WAY || question->ask == GPSS_ASK_SAME_SERVER
             || (is_answer && step->ask == GPSS_ASK_NAME && strchr (question->answer, '$') != NULL);
    }
}

static void
check_answers (const Step *step, const GpssPart *part, const GpssPart *image)
{
  g_autoptr (GArray) before = gpss_sketch_list_questions (step->before.sketch, part);
  g_autoptr (GArray) after = gpss_sketch_list_questions (step->after.sketch, image);

  for (guint index = 0; index < before->len; index++)
    {
      const GpssPartQuestion *old = &g_array_index (before, GpssPartQuestion, index),
                             *new = find_question (after, old->ask, old->way);
      const gboolean is_asked =
          step->gesture == ANSWER && part == step->subject && step->ask == old->ask && step->way == old->way;

      if (is_asked && old->ask != GPSS_ASK_WAY)
        require (step, new != NULL
                           ? g_ascii_strcasecmp (new->answer, step->answer) == 0 || old->ask == GPSS_ASK_SAME_SERVER
                           : FALSE);
      else if (new != NULL && !follows_from_edit (step, part, old))
        require (step, g_ascii_strcasecmp (new->answer, old->answer) == 0);
    }
}

static void
check_join (const Step *step)
{
  const GpssPart *from = get_selected (step), *to = find_image (step, step->object);
  gboolean is_joined = FALSE;

  for (guint way = 0; step->way >= 0 && way < from->ways->len; way++)
    is_joined |= ((int) way == step->way || from->kind == GPSS_PART_FIRST_FREE) && comes_to (follow (from, way), to);
  if (step->way < 0)
    is_joined =
        g_str_equal ((step->way == GPSS_JOIN_STOPS ? gpss_breakdown_get_server : gpss_breakdown_get_spare) (from),
                     gpss_part_get_name (to));
  require (step, is_joined);
}

static guint
count_parts (const GpssSketch *sketch)
{
  guint count = 0;

  for (guint index = 0; index < sketch->parts->len; index++)
    count += gpss_palette_has (((const GpssPart *) sketch->parts->pdata[index])->kind);
  return count;
}

/* Where someone waits without a queue, a line is drawn that is no part. */
static gboolean
has_route (const GpssSystem *system, guint from, guint to)
{
  gboolean has = from == to;

  for (guint index = 0; !has && index < system->routes->len; index++)
    {
      const GpssRoute *route = gpss_system_get_route (system, index);
      const GpssStage *next = gpss_system_get_stage (system, route->to);

      has = route->from == from
            && (route->to == to
                || (next->kind == GPSS_STAGE_LINE && gpss_system_find_route (system, route->to, to) >= 0));
    }
  return has;
}

/* The scheme has a stage of the right kind for each part, and a route for each way. */
static void
check_scheme (const Step *step)
{
  const GpssSketch *sketch = step->after.sketch;
  g_autoptr (GpssSystem) system = gpss_system_new_for_model (sketch->model, NULL);
  g_autofree gboolean *is_taken = g_new0 (gboolean, system->stages->len + 1);

  for (guint index = 0; index < sketch->parts->len; index++)
    {
      const GpssPart *part = sketch->parts->pdata[index];
      const guint stage = gpss_system_find_stage (system, part->first);
      const GpssPart *start =
          part->kind == GPSS_PART_BREAKDOWN ? gpss_sketch_find_server (sketch, gpss_breakdown_get_server (part)) : part;

      if (!gpss_palette_has (part->kind))
        continue;
      require (step, gpss_system_get_stage (system, stage)->kind == gpss_part_get_stage_kind (part->kind));
      require (step, !is_taken[stage] && gpss_system_find_stage (system, part->last) == stage);
      is_taken[stage] = TRUE;
      for (guint way = 0; start != NULL && way < part->ways->len; way++)
        require (step, follow (part, way) == NULL
                           || has_route (system, gpss_system_find_stage (system, start->first),
                                         gpss_system_find_stage (system, follow (part, way)->first)));
    }
}

static void
check_step (Step *step, gboolean is_drawn)
{
  const GpssSketch *before = step->before.sketch;
  const gboolean adds = step->gesture == ADD || g_strcmp0 (step->answer, GPSS_ANSWER_EXIT) == 0;

  find_images (step);
  require (step, gpss_model_can_run (step->after.sketch->model) || step->after.sketch->parts->len == 0);
  require (step, gpss_model_get_deck (before->model)->comment_lines->len
                     == gpss_model_get_deck (step->after.sketch->model)->comment_lines->len);
  require (step,
           !is_drawn || count_parts (step->after.sketch) + (step->gesture == REMOVE) == count_parts (before) + adds);
  require (step, step->gesture != ADD || get_selected (step)->kind == step->kind);
  if (step->object != NULL && gpss_palette_has (step->object->kind))
    check_join (step);
  if (is_drawn)
    check_scheme (step);
  for (guint index = 0; index < before->parts->len; index++)
    {
      const GpssPart *part = before->parts->pdata[index], *image = find_image (step, part);

      if (part->kind == GPSS_PART_PASSAGE || part->kind == GPSS_PART_PLAIN)
        require (step, image != NULL || gpss_model_get_block (before->model, part->first)->expanded);
      if (!gpss_palette_has (part->kind) || (step->gesture == REMOVE && part == step->subject))
        continue;
      require (step, image != NULL && (image->kind == part->kind || !is_drawn));
      if (image->kind != part->kind)
        continue;
      check_ways (step, part, image);
      check_answers (step, part, image);
    }
}

/* Returns whether it was made. */
static gboolean
edit_at_random (GRand *random, Builder *builder, gboolean is_drawn)
{
  Step step = { number_blocks (builder) };
  g_autoptr (GError) error = NULL;

  step.after = builder_init (builder_get_text (&step.before));

  const gboolean is_made = builder_apply (&step.after, draw_edit (random, &step, &error), &error);
  if (is_made)
    check_step (&step, is_drawn);
  else if (is_drawn && strstr (step.after.refusal, "error in the deck") != NULL)
    fail (&step, step.after.refusal);
  builder_clear (builder);
  *builder = step.after;
  builder_clear (&step.before);
  g_free (step.answer);
  g_free (step.images);
  return is_made;
}

/* Completing a system */

static void
reach (GHashTable *reached, const GpssPart *part)
{
  if (part == NULL || !g_hash_table_add (reached, (gpointer) part))
    return;
  for (guint way = 0; way < part->ways->len; way++)
    reach (reached, follow (part, way));
}

static gboolean
reaches_kind (const GpssPart *start, GpssPartKind kind)
{
  g_autoptr (GHashTable) reached = g_hash_table_new (NULL, NULL);
  GHashTableIter parts;
  gpointer part;

  reach (reached, start);
  for (g_hash_table_iter_init (&parts, reached); g_hash_table_iter_next (&parts, &part, NULL);)
    if (((const GpssPart *) part)->kind == kind)
      return TRUE;
  return FALSE;
}

static GHashTable *
list_reached (const GpssSketch *sketch)
{
  GHashTable *reached = g_hash_table_new (NULL, NULL);

  for (guint index = 0; index < sketch->parts->len; index++)
    {
      const GpssPart *part = sketch->parts->pdata[index];

      if (part->kind == GPSS_PART_SOURCE
          || (part->kind == GPSS_PART_BREAKDOWN
              && gpss_sketch_find_server (sketch, gpss_breakdown_get_server (part)) != NULL))
        reach (reached, part);
    }
  return reached;
}

/* The parts that both ways of some split lead to. A join anywhere else has nobody to wait for. */
static GHashTable *
list_reunions (const GpssSketch *sketch)
{
  GHashTable *reunions = g_hash_table_new (NULL, NULL);

  for (guint index = 0; index < sketch->parts->len; index++)
    {
      const GpssPart *split = sketch->parts->pdata[index];
      g_autoptr (GHashTable) parents = g_hash_table_new (NULL, NULL), copies = g_hash_table_new (NULL, NULL);

      if (split->kind != GPSS_PART_SPLIT)
        continue;
      reach (parents, follow (split, 0));
      reach (copies, follow (split, 1));
      for (guint other = 0; other < sketch->parts->len; other++)
        if (g_hash_table_contains (parents, sketch->parts->pdata[other])
            && g_hash_table_contains (copies, sketch->parts->pdata[other]))
          g_hash_table_add (reunions, sketch->parts->pdata[other]);
    }
  return reunions;
}

/* The line of a script that would mend what the part lacks, or NULL. */
static char *
dup_remedy (const GpssPart *part, GHashTable *reached, GHashTable *reunions, guint number)
{
  if (!g_hash_table_contains (part->kind == GPSS_PART_JOIN ? reunions : reached, part)
      || !g_hash_table_contains (reached, part))
    return g_strdup_printf ("remove %u", part->first);
  for (guint way = 0; way < part->ways->len; way++)
    if (follow (part, way) == NULL)
      {
        const gboolean waits =
            (part->kind == GPSS_PART_QUEUE && way == 0)
            || (gpss_part_is_choice (part) && (part->queue != NULL || part->kind == GPSS_PART_FIRST_FREE));

        return g_strdup_printf ("add %s New%u after %u",
                                waits                              ? "Server"
                                : part->kind == GPSS_PART_SHORTEST ? "Queue"
                                                                   : "Exit",
                                number, part->first);
      }
  return NULL;
}

static char *
dup_next_remedy (const GpssSketch *sketch, guint number)
{
  g_autoptr (GHashTable) reached = list_reached (sketch);
  g_autoptr (GHashTable) reunions = list_reunions (sketch);
  char *remedy = NULL;

  for (guint index = 0; remedy == NULL && index < sketch->parts->len; index++)
    if (gpss_palette_has (((const GpssPart *) sketch->parts->pdata[index])->kind))
      remedy = dup_remedy (sketch->parts->pdata[index], reached, reunions, number);
  for (guint index = 0; remedy == NULL && index < sketch->parts->len; index++)
    {
      const GpssPart *part = sketch->parts->pdata[index];

      if (part->kind < GPSS_PART_BREAKDOWN && !reaches_kind (part, GPSS_PART_EXIT))
        remedy = g_strdup_printf ("remove %u", part->first);
    }
  return remedy;
}

/* Joins every open way, and takes away what nobody comes to or leaves from. Returns whether a system is left. */
static gboolean
complete (Builder *builder)
{
  for (guint tries = 0;; tries++)
    {
      g_autofree char *remedy = dup_next_remedy (builder->sketch, tries);

      if (remedy == NULL)
        break;
      if (tries > 20 * EDITS || !builder_run (builder, remedy))
        g_error ("%s: %s\n%s", remedy, builder->refusal, builder_get_text (builder));
    }
  return count_parts (builder->sketch) > 0 && builder_run (builder, "set run|The run ends|At a set time");
}

static void
check_complete (const Builder *builder)
{
  g_autofree char *warnings = builder_dup_warnings (builder);
  g_auto (GStrv) lines = g_strsplit (warnings, "\n", 0);
  g_autoptr (GpssRun) run = gpss_run_new (&(GpssRunSetup){ builder->sketch->model, .purpose = GPSS_RUN_FOR_STATE });

  /* That a server has more work than it can do is a fact about the system drawn, not about how it was written. */
  for (GStrv line = lines; *line != NULL; line++)
    if (**line != '\0' && !g_str_has_prefix (*line, "offered-load"))
      g_error ("%s\n%s", *line, builder_get_text (builder));
  gpss_run_advance (run, RUN_STEPS);
  if (gpss_run_get_ending (run) == GPSS_STOP_FAILED)
    g_error ("%s\n%s", ((const GpssDiagnostic *) gpss_run_get_diagnostics (run)->pdata[0])->message,
             builder_get_text (builder));
}

static guint
count_sequences (guint usual)
{
  return g_test_thorough () ? 20 * usual : usual;
}

static void
test_drawn (gconstpointer dialect)
{
  g_autofree char *empty = g_strdup_printf ("* dialect: %s\n", (const char *) dialect);
  guint made = 0, completed = 0;

  for (guint seed = 1; seed <= count_sequences (12); seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed + g_str_hash (dialect));
      g_auto (Builder) builder = builder_init (empty);

      g_assert_true (builder_run (&builder, "add Source First"));
      for (guint edit = 0; edit < EDITS; edit++)
        made += edit_at_random (random, &builder, TRUE);
      if (!complete (&builder))
        continue;
      check_complete (&builder);
      completed++;
    }
  g_assert_cmpuint (made, >, count_sequences (12) * EDITS * 2 / 3);
  g_assert_cmpuint (completed, >, count_sequences (12) / 2);
}

static void
test_typed (void)
{
  const char *folder = g_getenv ("GPSS_SKETCH_DECKS") != NULL
                           ? g_getenv ("GPSS_SKETCH_DECKS")
                           : g_test_get_filename (G_TEST_DIST, "../data/examples/models", NULL);
  g_autoptr (GDir) decks = g_dir_open (folder, 0, NULL);
  guint made = 0;

  for (const char *name; (name = g_dir_read_name (decks)) != NULL;)
    for (guint seed = 1; seed <= (g_test_thorough () ? 4 : 1); seed++)
      {
        g_autofree char *path = g_build_filename (folder, name, NULL), *text = NULL;
        g_autoptr (GRand) random = g_rand_new_with_seed (seed + g_str_hash (name));

        g_assert_true (g_file_get_contents (path, &text, NULL, NULL));

        g_auto (Builder) builder = builder_init (text);
        for (guint edit = 0; edit < EDITS / 3 && gpss_model_can_run (builder.sketch->model); edit++)
          made += edit_at_random (random, &builder, FALSE);
      }
  g_assert_cmpuint (made, >, 100);
}

void
add_random_tests (void)
{
  g_test_add_data_func ("/random/world", "world", test_drawn);
  g_test_add_data_func ("/random/h", "h", test_drawn);
  g_test_add_data_func ("/random/classic", "classic", test_drawn);
  g_test_add_func ("/random/typed", test_typed);
}
