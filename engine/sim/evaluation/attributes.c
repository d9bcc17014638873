/* The system numerical attributes, and the states that GATE tests. */
#include "engine/sim/core/entity.h"
#include "engine/sim/core/meeting.h"
#include "engine/sim/core/moments.h"
#include "engine/sim/evaluation/term.h"

GPSS_HOT GpssValue
read_xact_attribute (GpssSim *sim, GpssSna sna, const GpssEntity *entity, const GpssXact *xact)
{
  if (xact == NULL)
    return gpss_evaluate_fail_no_xact (sim);
  switch (sna)
    {
    case GPSS_SNA_XN1:
      return xact->number;
    case GPSS_SNA_A1:
      return gpss_xact_get_family (sim, xact);
    case GPSS_SNA_AN1:
      return gpss_family_count_others (sim, 0, xact) + 1;
    case GPSS_SNA_PR:
      return xact->priority;
    case GPSS_SNA_M1:
      return sim->clock - xact->mark;
    case GPSS_SNA_P:
      return gpss_evaluate_parameter (sim, entity, xact);
    case GPSS_SNA_MP:
      return sim->clock - gpss_value_to_number (sim, gpss_evaluate_parameter (sim, entity, xact));
    default:
      return gpss_family_count_others (sim, (guint32) entity->id.number, xact) > 0;
    }
}

static GpssValue
read_variable (GpssSim *sim, const GpssEntity *variable, const GpssXact *xact)
{
  if (!gpss_entity_check_defined (sim, variable))
    return 0;

  const guint levels = variable->definition->depth;
  if (!gpss_evaluate_descend (sim, levels))
    return 0;

  const GpssValue value = gpss_evaluate (sim, variable->definition->operands[A], xact);
  sim->evaluation.depth -= levels;
  return value;
}

GPSS_HOT double
read_random (GpssSna sna, GpssRandom *random)
{
  return sna == GPSS_SNA_RN ? (gint32) gpss_random_below (random, 1000) : gpss_random_uniform (random);
}

double
gpss_read_random (GpssSna sna, GpssRandom *random)
{
  return read_random (sna, random);
}

double
gpss_read_level (const GpssSim *sim, GpssSna sna, const GpssEntity *entity)
{
  const GpssLevel *level = &entity->level;
  const double area = gpss_level_area (level, sim->clock),
               elapsed = sim->clock - sim->control.start_time + entity->spared_time;

  switch (sna)
    {
    case GPSS_SNA_FC:
    case GPSS_SNA_SC:
    case GPSS_SNA_QC:
    case GPSS_SNA_CC:
      return (double) level->entries;
    case GPSS_SNA_SM:
    case GPSS_SNA_QM:
    case GPSS_SNA_CM:
      return (double) MAX (level->maximum, entity->earlier_maximum);
    case GPSS_SNA_SA:
    case GPSS_SNA_QA:
    case GPSS_SNA_CA:
      return gpss_ratio (area, elapsed);
    case GPSS_SNA_FR:
    case GPSS_SNA_SR:
      return gpss_ratio (1000 * area, elapsed * (double) entity->capacity);
    case GPSS_SNA_QZ:
      return (double) entity->zero_entries;
    case GPSS_SNA_QX:
      return gpss_ratio (area, (double) level->entries - (double) entity->zero_entries);
    default:
      return gpss_ratio (area, (double) level->entries);
    }
}

gboolean
gpss_entity_meets (GpssSim *sim, const GpssEntity *entity, GpssCondition condition, const GpssXact *xact)
{
  switch (condition)
    {
    case GPSS_CONDITION_U:
    case GPSS_CONDITION_SNE:
      return entity->level.content != 0;
    case GPSS_CONDITION_NU:
    case GPSS_CONDITION_SE:
      return entity->level.content == 0;
    case GPSS_CONDITION_I:
      return entity->preempted;
    case GPSS_CONDITION_NI:
      return !entity->preempted;
    case GPSS_CONDITION_FV:
    case GPSS_CONDITION_SV:
      return !entity->unavailable;
    case GPSS_CONDITION_FNV:
    case GPSS_CONDITION_SNV:
      return entity->unavailable;
    case GPSS_CONDITION_FS:
    case GPSS_CONDITION_FNS:
      return (entity->level.content == 0 && !entity->unavailable) == (condition == GPSS_CONDITION_FS);
    case GPSS_CONDITION_SF:
      return entity->level.content >= entity->capacity;
    case GPSS_CONDITION_SNF:
      return entity->level.content < entity->capacity;
    case GPSS_CONDITION_LS:
      return entity->value != 0;
    case GPSS_CONDITION_LR:
      return entity->value == 0;
    default:
      return (*gpss_meeting_find (sim, (guint32) entity->id.number, xact) != 0) == (condition == GPSS_CONDITION_M);
    }
}

GPSS_HOT GpssValue
read_entity_attribute (GpssSim *sim, GpssSna sna, GpssEntity *entity)
{
  static const GpssCondition states[GPSS_SNA_COUNT] = {
    [GPSS_SNA_FI] = GPSS_CONDITION_I,    [GPSS_SNA_FV] = GPSS_CONDITION_FV,   [GPSS_SNA_FNU] = GPSS_CONDITION_NU,
    [GPSS_SNA_FNI] = GPSS_CONDITION_NI,  [GPSS_SNA_FNV] = GPSS_CONDITION_FNV, [GPSS_SNA_SE] = GPSS_CONDITION_SE,
    [GPSS_SNA_SF] = GPSS_CONDITION_SF,   [GPSS_SNA_SV] = GPSS_CONDITION_SV,   [GPSS_SNA_SNE] = GPSS_CONDITION_SNE,
    [GPSS_SNA_SNF] = GPSS_CONDITION_SNF, [GPSS_SNA_SNV] = GPSS_CONDITION_SNV, [GPSS_SNA_LS] = GPSS_CONDITION_LS,
    [GPSS_SNA_LR] = GPSS_CONDITION_LR,   [GPSS_SNA_FS] = GPSS_CONDITION_FS,   [GPSS_SNA_FNS] = GPSS_CONDITION_FNS,
  };

  gpss_sim_note_read (sim, entity);
  if (gpss_attribute_is_content (sna))
    return (double) entity->level.content;
  switch (sna)
    {
    case GPSS_SNA_N:
      return (double) sim->blocks[entity->id.number].entries;
    case GPSS_SNA_W:
      return gpss_counts_read (sim, (guint32) entity->id.number);
    case GPSS_SNA_R:
      return (double) MAX (entity->capacity - entity->level.content, 0);
    case GPSS_SNA_TB:
    case GPSS_SNA_TC:
    case GPSS_SNA_TD:
      return gpss_table_read (sim, entity, sna);
    case GPSS_SNA_GN:
      return entity->numbers != NULL ? g_hash_table_size (entity->numbers) : 0;
    case GPSS_SNA_GT:
      return entity->members.length;
    case GPSS_SNA_X:
      return entity->value;
    default:
      return states[sna] != GPSS_CONDITION_NONE ? gpss_entity_meets (sim, entity, states[sna], NULL)
                                                : gpss_read_level (sim, sna, entity);
    }
}

GPSS_HOT GpssValue
read_attribute (GpssSim *sim, GpssSna sna, GpssEntity *entity, const GpssXact *xact)
{
  switch (sna)
    {
    case GPSS_SNA_AC1:
      return sim->clock;
    case GPSS_SNA_C1:
      return sim->clock - sim->control.start_time;
    case GPSS_SNA_TG1:
      return (double) sim->control.termination_count;
    case GPSS_SNA_Z1:
      return (double) sim->options.max_memory;
    case GPSS_SNA_FN:
      return gpss_evaluate_function (sim, entity, xact);
    case GPSS_SNA_V:
    case GPSS_SNA_BV:
      return read_variable (sim, entity, xact);
    case GPSS_SNA_MB:
      gpss_sim_note_read (sim, entity);
      return read_xact_attribute (sim, sna, entity, xact);
    default:
      return gpss_sna_is_of_xact (sna) ? read_xact_attribute (sim, sna, entity, xact)
                                       : read_entity_attribute (sim, sna, entity);
    }
}

GpssValue
gpss_read_attribute (GpssSim *sim, GpssSna sna, GpssEntity *entity, const GpssXact *xact)
{
  return read_attribute (sim, sna, entity, xact);
}

G_GNUC_NO_INLINE static GpssValue
draw (GpssSim *sim, const GpssTransform *transform, GpssValue unused)
{
  const double value = read_random (transform->node->sna, transform->stream);

  gpss_random_world_foresee_after (transform->stream, transform->site);
  return gpss_transform_pass_on (sim, transform, value);
}

static GpssValue
draw_world_thousandths (GpssSim *sim, const GpssTransform *transform, GpssValue unused)
{
  const guint32 thousandths = gpss_random_world_try (transform->stream, 1000);

  if (GPSS_UNLIKELY (thousandths >= 1000))
    return draw (sim, transform, unused);
  gpss_random_world_foresee_after (transform->stream, transform->site);
  return gpss_transform_pass_on (sim, transform, (gint32) thousandths);
}

/* The value is the entity's number, if the transform has no entity of its own. */
G_GNUC_NO_INLINE static GpssValue
read_any (GpssSim *sim, const GpssTransform *transform, GpssValue number)
{
  const GpssNode *node = transform->node;
  GpssEntity *entity = transform->entity;

  if (transform->cache != NULL)
    {
      const GpssNode *reference = node->children[0];

      entity = gpss_entity_obtain (sim, reference->entity, reference->width, gpss_value_to_number (sim, number));
      if (entity == NULL)
        return gpss_transform_pass_on (sim, transform, 0);
    }
  return gpss_transform_pass_on (sim, transform,
                                 read_attribute (sim, node->sna, entity, gpss_transform_xact (sim, transform)));
}

/* A term that reads a transaction's attribute always has a mover. */
GPSS_HOT GpssValue
read_known (GpssSim *sim, const GpssTransform *transform, GpssValue number, GpssSna sna, GpssEntity *entity)
{
  const GpssXact *mover = gpss_sim_xact (sim, sim->mover);

  if (mover == NULL)
    __builtin_unreachable ();
  if (GPSS_UNLIKELY (sim->evaluation.recording && sim->evaluation.reads->len >= GPSS_USUAL_READS))
    return read_any (sim, transform, number);
  return gpss_transform_pass_on (sim, transform, read_attribute (sim, sna, entity, mover));
}

GPSS_HOT GpssValue
read_numbered (GpssSim *sim, const GpssTransform *transform, GpssValue number, GpssSna sna)
{
  GpssEntity *entity = *gpss_entity_cache_place (transform->cache, gpss_whole (number));

  return GPSS_LIKELY (entity->key == gpss_whole (number)) ? read_known (sim, transform, number, sna, entity)
                                                          : read_any (sim, transform, number);
}

/* The attributes that models read most have functions of their own. */
#define COMMON_ATTRIBUTES(Y) Y (C1) Y (PR) Y (M1) Y (P) Y (MP) Y (F) Y (S) Y (R) Y (Q) Y (CH) Y (X) Y (LS) Y (W) Y (N)

#define DEFINE(name)                                                                                                   \
  static GpssValue fixed_##name (GpssSim *sim, const GpssTransform *transform, GpssValue unused)                       \
  {                                                                                                                    \
    return read_known (sim, transform, unused, GPSS_SNA_##name, transform->entity);                                    \
  }                                                                                                                    \
  static GpssValue numbered_##name (GpssSim *sim, const GpssTransform *transform, GpssValue number)                    \
  {                                                                                                                    \
    return read_numbered (sim, transform, number, GPSS_SNA_##name);                                                    \
  }
COMMON_ATTRIBUTES (DEFINE)
#undef DEFINE

GpssTransformFunc
gpss_transform_choose_attribute (const GpssTransform *transform)
{
#define ROW(name) [GPSS_SNA_##name] = { fixed_##name, numbered_##name },
  static const GpssTransformFunc functions[GPSS_SNA_COUNT][2] = { COMMON_ATTRIBUTES (ROW) };
#undef ROW
  const GpssSna sna = transform->node->sna;
  const GpssTransformFunc common = functions[sna][transform->cache != NULL];

  if (transform->stream != NULL)
    return sna == GPSS_SNA_RN && transform->stream->generator == GPSS_GENERATOR_WORLD ? draw_world_thousandths : draw;
  return common != NULL ? common : read_any;
}
