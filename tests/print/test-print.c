/* Formulas, the numbering and the pages of a paper, and the facts behind the drawings. */
#include "engine/run/run.h"
#include "tests/print/specimen.h"
#include "ui/export/formula/formula.h"
#include "ui/export/mathematics.h"
#include "ui/export/pages/setting.h"
#include "ui/figures/diagram/diagram.h"
#include "ui/figures/drawings/drawings.h"
#include "ui/figures/drawings/elements.h"
#include "ui/figures/drawings/steps.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <string.h>

#define DESK "GENERATE 10\nQUEUE Line\nSEIZE Desk\nDEPART Line\nADVANCE 15\nRELEASE Desk\nTERMINATE 1\nSTART 50\n"

static void
keep_report (GpssReport *report, gpointer last)
{
  g_clear_pointer ((GpssReport **) last, gpss_report_unref);
  *(GpssReport **) last = gpss_report_ref (report);
}

static GpssReport *
run_with (const char *text, GpssSimOptions options)
{
  GpssReport *last = NULL;
  g_autoptr (GpssModel) model = gpss_model_new_from_text (text, NULL);

  g_assert_true (gpss_model_can_run (model));

  g_autoptr (GpssRun) run = gpss_run_new (
      &(GpssRunSetup){ model, options, .purpose = GPSS_RUN_FOR_REPORTS, .listener = { keep_report, NULL, &last } });

  g_assert_cmpint (gpss_run_complete (run), ==, GPSS_STOP_END_OF_RUN);
  return last;
}

static char *
load_deck (const char *name)
{
  char *text = NULL;

  g_assert_true (g_file_get_contents (g_test_get_filename (G_TEST_DIST, "print", name, NULL), &text, NULL, NULL));
  return text;
}

static void
assert_contains (const char *text, const char *part)
{
  if (strstr (text, part) == NULL)
    g_error ("This:\n%s\nis not in:\n%s", part, text);
}

/* Formulas */

static void
test_formulas (void)
{
  static const char *const cases[][2] = {
    { "rho = lambda/mu", "{\\rho =\\frac{\\lambda }{\\mu }}" },
    { "a + b/(c - d)", "{a+\\frac{b}{{c-d}}}" },
    { "L_q^2", "{{L}_{q}^{2}}" },
    { "x^-1", "{{x}^{{-1}}}" },
    { "\\frac{1}{2} sqrt(x)", "{\\frac{{1}}{{2}}\\sqrt{{x}}}" },
    { "P_отк <= 0,5", "{{P}_{\\text{отк}}\\le 0{,}5}" },
    { "\\input{a} $ \"%\"", "{{input{a}}\\$\\text{\\%}}" },
    { "(a", "{\\left({a}\\right)}" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) tex = g_string_new (NULL);

      lab_formula_append_tex (tex, cases[i][0]);
      g_assert_cmpstr (tex->str, ==, cases[i][1]);
    }
}

static void
test_any_text_is_a_formula (void)
{
  static const char *const pieces[] = { "(",   ")",    "{",    "}",   "[", "]", "^",   "_", "/", "\"", "\\", " ",
                                        "sum", "sqrt", "frac", "bar", "x", "я", "1.5", "-", "<", "&",  "@",  "∑" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint turn = 0; turn < 300; turn++)
    {
      g_autoptr (GString) text = g_string_new (NULL), xml = g_string_new (NULL);
      g_autoptr (GMarkupParseContext) parser = g_markup_parse_context_new (&(GMarkupParser){ NULL }, 0, NULL, NULL);

      for (guint i = 0; i < (turn > 0 ? turn % 14 : 900); i++)
        g_string_append (text, pieces[turn > 0 ? g_rand_int_range (random, 0, G_N_ELEMENTS (pieces)) : 0]);
      lab_formula_append_omml (xml, text->str);
      lab_formula_append_mathml (xml, text->str, TRUE);
      g_assert_true (g_markup_parse_context_parse (parser, xml->str, -1, NULL));
      g_assert_true (g_markup_parse_context_end_parse (parser, NULL));
      g_assert_true (isfinite (lab_formula_paint (text->str, "Serif", 12, NULL).width));
    }
}

/* Pages */

static char *
word_paper (const LabPaper *paper)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < paper->parts->len; i++)
    {
      g_autofree char *words = lab_paper_word_part (paper, lab_paper_get_part (paper, i));

      g_string_append_printf (text, "%s\n", words);
    }
  return g_string_free (text, FALSE);
}

static void
test_numbers (void)
{
  g_autoptr (LabPaper) gost = make_specimen (LAB_PAPER_GOST, 1), plain = make_specimen (LAB_PAPER_PLAIN, 1);
  g_autofree char *numbered = word_paper (gost), *unnumbered = word_paper (plain);

  assert_contains (numbered, "Введение\nСсылки: 1 1 1 1.1 1 A.1 A ?\n");
  assert_contains (numbered, "\n1.1.1 Допущения\n");
  assert_contains (numbered, "\nThe data are in Table\u00A02.\nTable 2 — Загрузка каналов\n");
  assert_contains (numbered, "\nA.1 Ещё\nFigure A.1 — Длина очереди\n");
  assert_contains (numbered, "\nThe details are given in Listing\u00A0A.1.\nListing A.1 — Модель\n");
  assert_contains (unnumbered, "Ссылки: 1 1 1 Формулы 1 A.1 A ?\n");
  assert_contains (unnumbered, "\nРезультаты\nFigure 1. Длина очереди\n");
}

static void
test_slices_stay_on_their_pages (void)
{
  for (LabPaperStyle style = 0; style < LAB_PAPER_STYLE_COUNT; style++)
    {
      g_autoptr (LabPaper) paper = make_specimen (style, 3);
      g_autoptr (LabMeasures) measures = lab_measures_new ();
      g_autoptr (LabSetting) first = lab_setting_new (paper, measures, NULL),
                             again = lab_setting_new (paper, measures, NULL);
      const LabSlice *slices = (const LabSlice *) first->slices->data;

      g_assert_cmpmem (slices, first->slices->len * sizeof *slices, again->slices->data,
                       again->slices->len * sizeof *slices);
      for (guint i = 1; i < first->slices->len; i++)
        {
          const LabBlock *before = lab_setting_get_block (first, slices[i - 1].block);
          const LabBlock *same = lab_setting_get_block (again, slices[i - 1].block);

          g_assert_true (before->table != NULL ? same->table == before->table
                                               : same->heights == before->heights || before->figure != NULL);
          g_assert_cmpfloat (slices[i].bottom, <=, first->sheet.height - first->sheet.bottom + 0.1);
          if (slices[i].page == slices[i - 1].page)
            g_assert_cmpfloat (slices[i].top, >=, slices[i - 1].bottom);
          else
            g_assert_true (!before->style.keeps_with_next || slices[i].block == slices[i - 1].block);
        }
    }
}

static LabPaper *
begin_gost (void)
{
  LabPaper *paper = lab_paper_new (NULL);

  paper->style = LAB_PAPER_GOST;
  return paper;
}

static void
add_box (LabPaper *paper, double height, LabFigure *lower)
{
  g_autoptr (LabFigure) figure = lab_figure_new ((LabFigure){ 400, height, NULL, NULL, g_free, .lower = lower });

  lab_paper_add_figure (paper, "", figure);
}

/* A letter for each block, and a bar between pages. */
static void
assert_pages (const LabPaper *paper, const char *expected)
{
  g_autoptr (LabSetting) setting = lab_setting_new (paper, NULL, NULL);
  g_autoptr (GString) letters = g_string_new (NULL);

  for (guint i = 0; i < setting->blocks->len; i++)
    {
      const LabBlock *block = lab_setting_get_block (setting, i);

      g_string_append (letters, i > 0 && block->page > block[-1].page ? "|" : "");
      g_string_append_c (letters, block->kind == LAB_BLOCK_FIGURE   ? 'F'
                                  : block->role == LAB_ROLE_CAPTION ? 'c'
                                  : block->role == LAB_ROLE_BODY    ? 'p'
                                                                    : 'H');
    }
  g_assert_cmpstr (letters->str, ==, expected);
}

/* A page has 728 points, and a pixel of a figure takes from 7/12 to 3/4 of a point. */
static void
test_no_gap_before_a_figure (void)
{
  g_autoptr (LabPaper) squeezed = begin_gost (), passed = begin_gost (), lowered = begin_gost ();

  add_box (squeezed, 700, NULL);
  add_box (squeezed, 300, NULL);
  assert_pages (squeezed, "FcFc");

  add_box (passed, 500, NULL);
  add_box (passed, 800, NULL);
  lab_paper_add_text (passed, LAB_PART_PARAGRAPH, "This goes first.");
  lab_paper_add_text (passed, LAB_PART_SUBHEADING, "This does not");
  lab_paper_add_text (passed, LAB_PART_PARAGRAPH, "Nor this.");
  assert_pages (passed, "Fcp|FcHp");

  add_box (lowered, 500, NULL);
  add_box (lowered, 800, lab_figure_new ((LabFigure){ 600, 400, NULL, NULL, g_free }));
  assert_pages (lowered, "FcFc");
}

/* The two could be squeezed onto one page, but only a seventh of it is left. */
static void
test_small_gap_spares_the_type (void)
{
  g_autoptr (LabPaper) paper = begin_gost ();

  add_box (paper, 790, NULL);
  add_box (paper, 260, NULL);
  assert_pages (paper, "Fc|Fc");
}

static LabPaper *
make_long_parts (guint count)
{
  LabPaper *paper = begin_gost ();
  g_autoptr (GpssGrid) grid = gpss_grid_new ("long", "Long");
  g_autoptr (GString) listing = g_string_new (NULL);

  gpss_grid_add_column (grid, "row", "Row", NULL);
  for (guint row = 0; row < count; row++)
    {
      gpss_grid_add_number (grid, row);
      g_string_append_printf (listing, "%u\n%u\n", row, row);
    }
  lab_paper_add_grid (paper, grid);
  lab_paper_add_text (paper, LAB_PART_LISTING_CAPTION, "Long");
  lab_paper_add_text (paper, LAB_PART_LISTING, g_strchomp (listing->str));
  return paper;
}

/* Wherever the pages end, each later one begins with a caption, and no row is lost or shown twice. */
static void
test_continuations (void)
{
  for (guint count = 25; count < 75; count++)
    {
      g_autoptr (LabPaper) paper = make_long_parts (count);
      g_autoptr (LabSetting) setting = lab_setting_new (paper, NULL, NULL);
      guint rows = 0;

      g_assert_cmpuint (setting->slices->len, ==, setting->blocks->len);
      for (guint i = 1; i < setting->blocks->len; i++)
        {
          const LabBlock *block = lab_setting_get_block (setting, i);
          const gboolean goes_on = block->role == LAB_ROLE_CAPTION
                                   && g_str_has_prefix (lab_block_get_words (setting, block, 0)->text, "Continuation");

          g_assert_true (block->page > block[-1].page ? block->role == LAB_ROLE_CAPTION : !goes_on);
          if (block->kind != LAB_BLOCK_TABLE)
            continue;
          g_assert_cmpuint (block->rows_before, ==, rows);
          g_assert_cmpuint (block->heights->len, >, 2);
          rows += block->heights->len - 1;
        }
      g_assert_cmpuint (rows, ==, count);
    }
}

static void
test_mentions (void)
{
  static const char lead[] = "The queue is {}.";
  g_autoptr (LabPaper) paper = begin_gost ();

  for (guint i = 0; i < 3; i++)
    {
      add_box (paper, 100, NULL);
      g_array_index (paper->parts, LabPart, paper->parts->len - 1).lead = lead;
      lab_paper_add_text (paper, LAB_PART_PARAGRAPH, "Too late: ");
      lab_paper_add_span (paper, LAB_SPAN_REFERENCE, "first");
    }
  lab_paper_set_label (paper, 0, "first");
  lab_paper_mention_all (paper);

  g_autofree char *text = word_paper (paper);

  g_assert_cmpstr (text, ==,
                   "The queue is in Figure\u00A01.\nFigure 1\nToo late: 1\n"
                   "This can be seen in Figure\u00A02.\nFigure 2\nToo late: 1\n"
                   "A picture of this is given in Figure\u00A03.\nFigure 3\nToo late: 1\n");
}

static GBytes *
make_jpeg (int width, int height)
{
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, width, height);
  char *data = NULL;
  gsize size = 0;

  gdk_pixbuf_fill (pixbuf, 0x336699FF);
  g_assert_true (gdk_pixbuf_save_to_buffer (pixbuf, &data, &size, "jpeg", NULL, NULL));
  return g_bytes_new_take (data, size);
}

static void
test_pictures (void)
{
  g_autoptr (LabPaper) paper = make_specimen (LAB_PAPER_PLAIN, 1);
  g_autoptr (GBytes) png =
      lab_paper_write_figure (paper, lab_paper_find_label (paper, "chart")->figure, LAB_FILE_PNG, NULL);
  g_autoptr (GBytes) stub = g_bytes_new_from_bytes (png, 0, 20);
  g_autoptr (LabFigure) picture = lab_figure_new_for_picture (png, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) jpeg = make_jpeg (300, 200);
  g_autoptr (LabFigure) photo = lab_figure_new_for_picture (jpeg, NULL);

  g_assert_cmpfloat (picture->width, ==, LAB_FIGURE_WIDTH);
  g_assert_cmpfloat (photo->height, ==, 200);
  g_assert_null (lab_template_new (png, NULL));
  g_assert_null (lab_figure_new_for_picture (stub, &error));
  assert_contains (error->message, "PNG or JPEG");
}

static void
test_last_sheet_of_a_diagram (void)
{
  for (guint count = 20; count < 110; count += 3)
    {
      g_autoptr (GString) text = g_string_new ("GENERATE 1\n");

      for (guint i = 0; i < count; i++)
        g_string_append (text, "ADVANCE 1 ; a remark that widens the column\n");

      g_autoptr (GpssModel) model = gpss_model_new_from_text (g_string_append (text, "TERMINATE\n")->str, NULL);
      g_autoptr (GpssFlow) flow = gpss_flow_new (model);
      g_autoptr (LabDiagram) diagram = lab_diagram_new_for_paper (flow, LAB_FIGURE_WIDTH, LAB_FIGURE_HEIGHT);
      const double last = lab_diagram_get_bounds (diagram).width * (1 - 1.0 / lab_diagram_count_pages (diagram));

      g_assert_cmpfloat (lab_diagram_get_block (diagram, count - 2)->centre.x, >, last);
    }
}

/* Timing */

/* A line for each row: "Queue Line: w2 20-25". The letter is the kind of the stay, and ! marks a preemption. */
static char *
describe_timeline (const GpssReport *report, double from, double to)
{
  g_autoptr (GpssTimeline) timeline = gpss_timeline_new (report, (GpssStretch){ from, to }, NULL);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < timeline->tracks->len; i++)
    {
      const GpssTrack *track = timeline->tracks->pdata[i];

      g_string_append_printf (text, "%s:", track->title);
      for (guint j = 0; j < track->stays->len; j++)
        {
          const GpssStay *stay = &g_array_index (track->stays, GpssStay, j);

          g_string_append_printf (text, " %c%u%s %g", "#wsdix"[stay->kind], stay -> number, stay -> copy > 0 ? "'" : "",
                                  stay->start);
          if (stay->kind != GPSS_STAY_INSTANT)
            g_string_append_printf (text, "-%g%s", fmin (stay->end, timeline->to), stay->is_cut ? "!" : "");
        }
      g_string_append_c (text, '\n');
    }
  return g_string_free (text, FALSE);
}

static void
test_timelines (void)
{
  static const struct
  {
    const char *deck;
    double from, to;
    const char *rows;
  } cases[] = {
    { "GENERATE 1000\nTERMINATE\n" DESK, 0, 42,
      "Arrivals: #1 10 #2 20 #3 30 #4 40\nQueue Line: w2 20-25 w3 30-40 w4 40-42\n"
      "Server Desk: s1 10-25 s2 25-40 s3 40-42\nDepartures: #1 25 #2 40\n" },
    { DESK, 52, 58, "Arrivals:\nQueue Line: w4 40-55 w5 50-58\nServer Desk: s3 40-55 s4 55-58\nDepartures: #3 55\n" },
    { "GENERATE 10\nGATE NU Desk,Out\nSEIZE Desk\nADVANCE 15\nRELEASE Desk\nOut TERMINATE 1\nSTART 9\n", 0, 28,
      "Arrivals: #1 10 #2 20\nServer Desk: s1 10-25\nRefusals: #2 20\nDepartures: #1 25\n" },
    { "GENERATE ,,10,1\nSEIZE Desk\nADVANCE 15\nRELEASE Desk\nTERMINATE 1\n"
      "GENERATE ,,12,1\nFUNAVAIL Desk\nADVANCE 4\nFAVAIL Desk\nTERMINATE\nSTART 1\n",
      0, NAN, "Arrivals: #1 10\nServer Desk: s1 10-12! x0 12-16 i1 12-16 s1 16-29\nDepartures: #1 29\n" },
    { "GENERATE ,,1,1\nSPLIT 1\nSEIZE Desk\nADVANCE 2\nRELEASE Desk\nADVANCE 1\nTERMINATE 1\nSTART 2\n", 0, NAN,
      "Arrivals: #1 1\nWait for Desk: w1' 1-3\nServer Desk: s1 1-3 s1' 3-5\nDelay: d1 3-4 d1' 5-6\n"
      "Departures: #1 4 #1' 6\n" },
    { "SIMULATE\nGENERATE 10\nSEIZE 1\nADVANCE 15\nRELEASE 1\nSEIZE 2\nRELEASE 2\nTERMINATE 1\nSTART 5\nEND\n", 0, 22,
      "Arrivals: #1 10 #2 20\nWait for 1: w2 20-22\nServer 1: s1 10-22\nServer 2:\nDepartures:\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GpssReport) report = run_with (cases[i].deck, (GpssSimOptions){ 0 });
      g_autofree char *rows = describe_timeline (report, cases[i].from, cases[i].to);

      g_assert_cmpstr (rows, ==, cases[i].rows);
    }
}

/* Whatever the seeds, the bars of a whole run add up to its report. */
static void
test_timeline_is_of_the_same_run (void)
{
  for (guint64 origin = 0; origin < 3; origin++)
    {
      g_autoptr (GpssReport) report =
          run_with ("GENERATE 10,9\nSEIZE Desk\nADVANCE 8,7\nRELEASE Desk\nTERMINATE 1\nSTART 40\n",
                    (GpssSimOptions){ .stream_origin = origin * 5000, .stream_length = origin * 1000 });
      g_autoptr (GpssTimeline) timeline = gpss_timeline_new (report, (GpssStretch){ 0, INFINITY }, NULL);
      const GArray *stays = ((const GpssTrack *) timeline->tracks->pdata[2])->stays;
      g_autoptr (GError) error = NULL;
      double busy = 0;

      for (guint i = 0; i < stays->len; i++)
        busy += fmin (g_array_index (stays, GpssStay, i).end, timeline->to) - g_array_index (stays, GpssStay, i).start;
      g_assert_cmpfloat_with_epsilon (
          busy / timeline->to, gpss_grid_get (report->sections[GPSS_SECTION_FACILITIES], 0, "utilization").number,
          1e-9);
      g_assert_null (gpss_timeline_new (report, (GpssStretch){ 1e6, NAN }, &error));
      assert_contains (error->message, "only before time");
    }
}

/* Flowcharts and Q-schemes */

static char *
describe_steps (const char *deck, gboolean in_outline)
{
  g_autoptr (GpssModel) model = gpss_model_new_from_text (deck, NULL);
  g_autoptr (GArray) steps = (in_outline ? lab_steps_outline : lab_steps_list) (model, "");
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < steps->len; i++)
    {
      const LabStep *step = &g_array_index (steps, LabStep, i);

      g_string_append_printf (text, "%u %s", i, step->text);
      if (step->kind == LAB_STEP_DECISION)
        g_string_append_printf (text, " %d %d", (int) step->next, (int) step->otherwise);
      g_string_append_c (text, '|');
    }
  return g_strdelimit (g_string_free (text, FALSE), "\n", ' ');
}

static void
test_steps (void)
{
  g_autofree char *deck = load_deck ("shop.gps");
  g_autofree char *shop = describe_steps (deck, FALSE), *outline = describe_steps (DESK, TRUE);
  g_autofree char *timed = describe_steps (deck, TRUE);
  g_autofree char *full = describe_steps ("GENERATE 5\nTEST L Q$Line,3,Out\nTRANSFER .25,,Out\nQUEUE Line\nSEIZE Desk\n"
                                          "Round TRANSFER ,Round\nOut SAVEVALUE Lost+,1\nTERMINATE\n",
                                          FALSE);

  assert_contains (
      shop, "1 A request arrives every 30 on average (exponential)|2 Is server First free? 3 9|3 Take server First.");
  assert_contains (shop, "|9 Make copies of the request: 1. Join queue Store|10 Is server Full free? 11 10|");
  g_assert_cmpstr (outline, ==,
                   "0 Start|1 Input of the initial data|2 Setting of the initial state|"
                   "3 Moving the clock to the next event|4 Arrival of requests|5 Service at Desk|"
                   "6 Has the count of requests reached 50? 7 3|7 Processing of the statistics|"
                   "8 Output of the results|9 End|");
  assert_contains (timed, "|7 Splitting of requests|8 Service at Full|9 Has the clock reached 6000? 10 3|");
  assert_contains (full, "2 The length of queue Line < 3? 3 7|3 Random number < 0.75? 4 7|");
  assert_contains (full, "7 Raise Lost by 1.");
}

static void
test_elements (void)
{
  static const guint expected[LAB_ELEMENT_KIND_COUNT] = {
    [LAB_ELEMENT_SOURCE] = 1, [LAB_ELEMENT_BUFFER] = 2, [LAB_ELEMENT_CHANNEL] = 5,
    [LAB_ELEMENT_VALVE] = 6,  [LAB_ELEMENT_FORK] = 1,   [LAB_ELEMENT_EXIT] = 3,
  };
  g_autofree char *deck = load_deck ("centre.gps");
  g_autoptr (GpssModel) model = gpss_model_new_from_text (deck, NULL);
  const LabElements parts = lab_elements_list (model);
  g_autoptr (GArray) elements = parts.elements, edges = parts.edges;
  guint counts[LAB_ELEMENT_KIND_COUNT] = { 0 }, refusals = 0;

  for (guint i = 0; i < elements->len; i++)
    {
      counts[g_array_index (elements, LabElement, i).kind]++;
      refusals += g_str_equal (g_array_index (elements, LabElement, i).sign, "Refused");
    }
  g_assert_cmpmem (counts, sizeof counts, expected, sizeof expected);
  g_assert_cmpuint (refusals, ==, 1);
  g_assert_cmpuint (edges->len, ==, elements->len);
}

typedef struct
{
  guint elements[LAB_ELEMENT_KIND_COUNT], edges;
} Counts;

static Counts
count_elements (const char *deck)
{
  g_autoptr (GpssModel) model = gpss_model_new_from_text (deck, NULL);
  const LabElements parts = lab_elements_list (model);
  g_autoptr (GArray) elements = parts.elements, edges = parts.edges;
  Counts counts = { .edges = edges->len };

  for (guint i = 0; i < elements->len; i++)
    counts.elements[g_array_index (elements, LabElement, i).kind]++;
  return counts;
}

/* Two blocks join it, and a third waits in it. */
static void
test_one_buffer_for_a_queue (void)
{
  const Counts counts =
      count_elements ("GENERATE 9\nQUEUE Store\nTRANSFER BOTH,One,Two\nGENERATE 7\nQUEUE Store\nTRANSFER BOTH,One,Two\n"
                      "One SEIZE Main\nDEPART Store\nADVANCE 7\nRELEASE Main\nTERMINATE\n"
                      "Two GATE LR Busy\nSEIZE Spare\nDEPART Store\nADVANCE 7\nRELEASE Spare\nTERMINATE\n");

  g_assert_cmpuint (counts.elements[LAB_ELEMENT_BUFFER], ==, 1);
  g_assert_cmpuint (counts.elements[LAB_ELEMENT_VALVE], ==, 2);
  g_assert_cmpuint (counts.edges, ==, 8);
}

/* Two flows share a queue and a server, and part after it. */
static void
test_one_channel_for_a_server (void)
{
  const Counts counts = count_elements (
      "GENERATE ,,,3\nAgain ADVANCE 9\nQUEUE Jobs\nSEIZE Cpu\nDEPART Jobs\nADVANCE 2\nRELEASE Cpu\nTRANSFER ,Again\n"
      "GENERATE 7\nQUEUE Jobs\nSEIZE Cpu\nDEPART Jobs\nADVANCE 3\nRELEASE Cpu\nTERMINATE\n");

  g_assert_cmpuint (counts.elements[LAB_ELEMENT_BUFFER], ==, 1);
  g_assert_cmpuint (counts.elements[LAB_ELEMENT_CHANNEL], ==, 2);
  g_assert_cmpuint (counts.elements[LAB_ELEMENT_VALVE], ==, 3);
  g_assert_cmpuint (counts.edges, ==, 9);
}

static void
test_units (void)
{
  static const char *const cases[][2] = {
    { "1 minute", "10\u00A0min." }, { "Час", "10\u00A0ч." }, { "1 shift", "10\u00A0shift." }, { "0.1 s", "10." }
  };
  g_autoptr (GpssModel) model = gpss_model_new_from_text ("GENERATE 10\nSEIZE Desk\nRELEASE Desk\nTERMINATE\n", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (LabPaper) paper = lab_paper_new (NULL);

      lab_paper_add_mathematics (paper, model, NULL, cases[i][0]);

      g_autofree char *text = word_paper (paper);

      assert_contains (text, cases[i][1]);
    }
}

static void
test_cells (void)
{
  static const char *const expected[] = { "−1.500", "7.05·10⁻⁶", "–", "-1e-06" };
  g_autoptr (LabPaper) paper = begin_gost ();
  g_autoptr (GpssGrid) grid = gpss_grid_new ("cells", "");
  const LabSheet sheet = lab_sheet_for_paper (paper);

  gpss_grid_add_column (grid, "cell", "", NULL);
  GPSS_GRID_ADD_NUMBERS (grid, -1.5, 7.05e-6, NAN);
  gpss_grid_add_text (grid, "-1e-06");
  for (guint row = 0; row < G_N_ELEMENTS (expected); row++)
    {
      g_autofree char *text = lab_sheet_dup_cell (&sheet, grid, row, 0);

      g_assert_cmpstr (text, ==, expected[row]);
    }
}

static void
test_drawings_fit_a_page (void)
{
  static const char *const names[] = { "centre.gps", "shop.gps", "trunk.gps" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *deck = load_deck (names[i]);
      g_autoptr (GpssReport) report = run_with (deck, (GpssSimOptions){ 0 });
      g_autoptr (GPtrArray) sheets = lab_draw_timing (gpss_timeline_new (report, (GpssStretch){ 0, NAN }, NULL), "s");

      g_ptr_array_extend_and_steal (sheets, lab_draw_flowchart (report->model, "s", FALSE));
      g_ptr_array_extend_and_steal (sheets, lab_draw_q_scheme (report->model));
      g_assert_cmpuint (sheets->len, ==, 3);
      for (guint j = 0; j < sheets->len; j++)
        g_assert_cmpfloat (lab_figure_fit (sheets->pdata[j], LAB_FIGURE_WIDTH, LAB_FIGURE_HEIGHT), ==, 1);

      g_autoptr (GBytes) svg = lab_write_pictures (sheets, lab_theme_get_black_and_white (), LAB_FILE_SVG, NULL);

      g_assert_nonnull (svg);
    }
}

/* The figures are those of the tables in textbooks: M/M/3 with a = 2.25, and M/M/2/6 with a = 1.8. */
static void
test_mathematics (void)
{
  g_autoptr (GpssModel) model = gpss_model_new_from_text (
      "Hall STORAGE 3\nBay STORAGE 2\nGENERATE (Exponential(1,0,4))\nENTER Hall\nADVANCE (Exponential(1,0,9))\n"
      "LEAVE Hall\nTERMINATE\nGENERATE (Exponential(1,0,5))\nTEST L Q$Line,4,Out\nQUEUE Line\nENTER Bay\nDEPART Line\n"
      "ADVANCE (Exponential(1,0,9))\nLEAVE Bay\nOut TERMINATE\n",
      NULL);
  g_autoptr (GpssReport) report = run_with (DESK, (GpssSimOptions){ 0 });
  g_autoptr (LabPaper) paper = lab_paper_new (NULL);

  lab_paper_add_mathematics (paper, model, NULL, "");
  lab_paper_add_mathematics (paper, report->model, report, "");

  g_autofree char *text = word_paper (paper);

  assert_contains (text, "n_1 = 3 — the number of channels of Hall;");
  assert_contains (text, "{rho} = ({lambda}*{bar(t)_s})/{n} = ({0.25}*{9})/{3} = {0.75}.\n");
  assert_contains (text, "^-1 = {0.07477}.\n");
  assert_contains (text, "= {1.8}^{2}/{2}! * {0.9}^{4}*{0.106} = {0.1127}.\n");
  assert_contains (text, "/{760} = {0.9868}.\n");
  assert_contains (text, "has no steady state");
}

/* A storage that is entered twice has one size, and a timer that ticks ten times does not give the run's length. */
static void
test_inputs (void)
{
  g_autoptr (GpssModel) model =
      gpss_model_new_from_text ("Tugs STORAGE 2\nGENERATE 9\nENTER Tugs\nADVANCE 3 ; in\nLEAVE Tugs\nENTER "
                                "Tugs\nADVANCE 2\nLEAVE Tugs\nTERMINATE\n"
                                "GENERATE 480\nTERMINATE 1\nSTART 10\n",
                                NULL);
  g_autoptr (LabPaper) paper = lab_paper_new (NULL);

  lab_paper_add_mathematics (paper, model, NULL, "");

  g_autofree char *text = word_paper (paper);

  assert_contains (text, "t_1 — the time of service at Tugs (in): 3;\nn_1 = 2 — the number of channels of Tugs;\n"
                         "t_2 — the time of service at Tugs: 2;\nT_1 — the timer’s period: 480.\n");
}

int
main (int count, char **arguments)
{
  g_test_init (&count, &arguments, NULL);
  g_test_add_func ("/formulas/cases", test_formulas);
  g_test_add_func ("/formulas/any-text", test_any_text_is_a_formula);
  g_test_add_func ("/pages/numbers", test_numbers);
  g_test_add_func ("/pages/slices", test_slices_stay_on_their_pages);
  g_test_add_func ("/pages/no-gap", test_no_gap_before_a_figure);
  g_test_add_func ("/pages/small-gap", test_small_gap_spares_the_type);
  g_test_add_func ("/pages/continuations", test_continuations);
  g_test_add_func ("/pages/mentions", test_mentions);
  g_test_add_func ("/pages/pictures", test_pictures);
  g_test_add_func ("/pages/last-sheet", test_last_sheet_of_a_diagram);
  g_test_add_func ("/drawings/timelines", test_timelines);
  g_test_add_func ("/drawings/same-run", test_timeline_is_of_the_same_run);
  g_test_add_func ("/drawings/steps", test_steps);
  g_test_add_func ("/drawings/elements", test_elements);
  g_test_add_func ("/drawings/one-buffer", test_one_buffer_for_a_queue);
  g_test_add_func ("/drawings/one-channel", test_one_channel_for_a_server);
  g_test_add_func ("/drawings/units", test_units);
  g_test_add_func ("/pages/cells", test_cells);
  g_test_add_func ("/drawings/fit", test_drawings_fit_a_page);
  g_test_add_func ("/mathematics", test_mathematics);
  g_test_add_func ("/inputs", test_inputs);
  return g_test_run ();
}
