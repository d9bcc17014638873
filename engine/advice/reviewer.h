/* Private to this folder. */
#pragma once

#include "engine/advice/review.h"
#include "engine/advice/survey.h"

struct _GpssReviewer
{
  GpssFlow *flow;
  GpssSurvey *survey;
  GpssTheory *theory;
};

void gpss_review_lines (const GpssReviewer *reviewer, const GpssSim *sim);
