/* An operand as a random variate: its moments and its distribution, as far as the text tells. */
#pragma once

#include "engine/survey/survey.h"

#include <math.h>

#define GPSS_MAX_VARIATE_PARAMETERS 4
/* Below this mean, cutting values to whole numbers changes the shape of a distribution. */
#define GPSS_LEAST_SMOOTH_MEAN 50

typedef struct
{
  double mean, variance; /* NAN if not known */
  gboolean exponential;
  gboolean whole; /* all its values are whole numbers */
  /* If it is `shift + scale * draw` for a single draw: the library's call or the FUNCTION that makes it. */
  const GpssExpression *call;
  const GpssStatement *function;
  const GpssStatement *statement; /* that holds `call` */
  double parameters[GPSS_MAX_VARIATE_PARAMETERS];
  double shift, scale;
} GpssVariate;

/* `expression` is part of `statement`, and may be NULL. */
GpssVariate gpss_variate_of (const GpssSurvey *survey, const GpssStatement *statement,
                             const GpssExpression *expression);
/* Of the time that operands A and B of GENERATE or ADVANCE give. */
GpssVariate gpss_variate_of_time (const GpssSurvey *survey, guint block);
/* A time in which something is likely to happen: the least mean between arrivals or, in a closed model, of a delay. It
 * is 1 if the text tells none. */
double gpss_survey_find_pulse (const GpssSurvey *survey);
/* NAN unless the operand is a constant; `absent` if it is left out. */
double gpss_survey_constant (const GpssSurvey *survey, guint block, guint operand, double absent);
/* Whether it is a TERMINATE that may lower the termination count. */
gboolean gpss_survey_lowers_count (const GpssSurvey *survey, guint node);
/* How many units of its entity the block takes or gives back, or NAN. */
double gpss_survey_units (const GpssSurvey *survey, guint block);
/* NAN unless it stays the same through all the deck's runs. */
double gpss_survey_capacity (const GpssSurvey *survey, const GpssUse *storage);
/* 0 if it is not known. */
double gpss_variate_chance_below_zero (const GpssSurvey *survey, const GpssVariate *variate);
