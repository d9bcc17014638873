/* One mistake in the text gives one message, which names its cause, and whose fix leaves a sound deck. */
#include "tests/engine/engine-tests.h"

#define H "* dialect: h|"

typedef struct
{
  const char *deck;  /* | ends a line */
  const char *found; /* the errors and warnings */
  const char *fixed; /* a part of the deck after the first one's fix, or NULL if it has none */
} Case;

/* clang-format off */
static const Case cases[] = {
  { "INITIAL X$Base,5|ADVANCE X$Base * 3", "2 error ambiguous", "ADVANCE X$Base*3" },
  { "ADVANCE 5 *P1 ; c", "1 error ambiguous", "ADVANCE 5*P1 ; c" },
  { "ADVANCE (5) - (2 # 1)", "1 error ambiguous", "ADVANCE (5)-(2#1)" },
  { "Rate EQU 2|ADVANCE 5 * Rate", "2 error ambiguous", "ADVANCE 5*Rate" },
  { "Rate EQU 2|ADVANCE 5 Rate", "2 error ambiguous", "ADVANCE 5,Rate" },
  { "Level EQU 2|TEST L X1 Level", "2 error ambiguous", "X1,Level" },
  { "ASSIGN Size,1|ADVANCE *Size", "2 error ambiguous" },
  { "ADVANCE 5 * 3 minutes", "1 error ambiguous" },
  { "GENERATE 5 2 1", "1 error ambiguous", "GENERATE 5,2,1" },
  { "PREEMPT Cpu PR", "1 error ambiguous", "PREEMPT Cpu,PR" },
  { "SEIZE Bay A", "1 error ambiguous" },
  { "INITIAL X$A,5 * 3", "1 error ambiguous", "X$A,5*3" },
  { "Size FUNCTION P1,D2|1,2/2,5 * 2", "2 error ambiguous", "2,5*2" },
  { "ADVANCE 5 /* mean */ ,2", "1 error ambiguous" },
  { "/* first */ ADVANCE 5", "1 error ambiguous" },
  { "ADVANCE 5;2", "1 warning ambiguous" },
  { H "SUM VARIABLE P1 + P2", "2 error ambiguous", "P1+P2" },
  { H "BOTH BVARIABLE (P1>1) AND (P2>1)", "2 error ambiguous", "(P1>1)AND(P2>1)" },
  { H " REAL &S| ADVANCE 5 &S", "3 error ambiguous", "5,&S" },
  { H " TEST E P1,1 OUT|OUT TERMINATE", "2 error ambiguous", "P1,1,OUT" },
  { H " ADVANCE 5,     P1", "2 warning ambiguous", "5,P1" },
  { H "TIME EQU 2| ADVANCE                      TIME", "3 warning ambiguous", "ADVANCE TIME" },
  { H "WAIT STARTMACRO| ADVANCE #A,#B| ENDMACRO|WAIT MACRO 5, 2", "5 error ambiguous", "5,2" },
  { "ADVANCE 5 - время работы|ADVANCE 5 * service time|ADVANCE 5 // 2 minutes|SEIZE Desk 1st desk|ADVANCE 5 -- 5 min", "" },
  { H " GENERATE 480    8 HOURS| ADVANCE 18,6    18+-6| ASSIGN 1,5    P1=5| ADVANCE 5    - 3 MINUTES| ADVANCE 5 OR SO", "" },

  { "ADVANCE 12+-4", "1 error plus-minus", "ADVANCE 12,4" },
  { "ADVANCE 10 ±2", "1 error plus-minus", "ADVANCE 10,2" },
  { "GENERATE X$Gap +/- 1.5,,7", "1 error plus-minus", "GENERATE X$Gap,1.5,7" },
  { "ADVANCE (12+-4)", "1 warning plus-minus", "ADVANCE 12,4" },
  { H " ADVANCE 10 +- 2", "2 error plus-minus", "ADVANCE 10,2" },
  { "SAVEVALUE Sum,(12+-4)", "" },

  { "ADVANCE 0,5", "1 warning decimal-comma", "ADVANCE 0.5" },
  { "TRANSFER 0,2,Out|Out TERMINATE", "1 warning decimal-comma", "TRANSFER 0.2,Out" },
  /* As written there is no block 25, so these must not run. */
  { "TRANSFER 0,25,Out,Out|Out TERMINATE", "1 error decimal-comma", "TRANSFER 0.25,Out,Out" },
  { "TRANSFER 0,25|TERMINATE", "1 error decimal-comma", "TRANSFER 0.25" },
  { "GENERATE 2,05", "1 warning decimal-comma", "GENERATE 2.05" },
  { "ASSIGN 1,2,5", "1 warning decimal-comma", "ASSIGN 1,2.5" },
  { "ADVANCE 1,5,0,5", "1 error decimal-comma", "ADVANCE 1.5,0.5" },
  { "SAVEVALUE Rate,2,5", "1 error decimal-comma", "Rate,2.5" },
  { "INITIAL X$Rate,0,5", "1 error decimal-comma", "X$Rate,0.5" },
  { "ADVANCE (2,5#P1)", "1 error decimal-comma", "(2.5#P1)" },
  { "ADVANCE (Exponential(1,0,2,5))", "1 error decimal-comma", "(1,0,2.5)" },
  { "Size FUNCTION RN1,D2|0,4,3/1,5", "1 error decimal-comma", "0.4,3/1,5" },
  { "Size FUNCTION RN1,D3|0,2,1/0,5,2/1,3", "1 error decimal-comma", "0.2,1/0.5,2/1,3" },
  { "Gap FUNCTION RN1,C6|0,0,5/0,1,0,6/0,2,1 ; 1,2,3|0,7,2,25/0,9,3/1,7,5", "1 error decimal-comma",
    "0,0.5/0.1,0.6/0.2,1 ; 1,2,3|0.7,2.25/0.9,3/1,7.5" },
  { "Step FUNCTION RN1,D3|0,25,-1/0,5,-0,5/1,1", "1 error decimal-comma", "0.25,-1/0.5,-0.5/1,1" },
  { "Size FUNCTION RN1,D3|.2,1/.3,2/.5,3", "1 warning not-cumulative", "0.2,1/0.5,2/1,3" },
  { "Size FUNCTION RN1,D3|.5,1/.3,2/.2,3", "1 error not-cumulative", "0.5,1/0.8,2/1,3" },
  { "Size FUNCTION RN1,D2|.001,1/.999,2", "" },
  { "TRANSFER 12.5%,,Out|Out TERMINATE", "1 error syntax", "TRANSFER 0.125,,Out" },
  { "Size FUNCTION RN1,D1|1,1|ADVANCE V$Size", "3 error undefined" },
  { "SEIZE Desk|GATE SNF Desk", "2 error undefined" },
  { "TRANSFER 100%,,Out|Out TERMINATE", "1 error syntax", "TRANSFER 1.0,,Out" },
  { "ADVANCE P1,P2,P3", "1 error too-many-operands" },
  { "GENERATE 0,0,0,1|ADVANCE 10,5", "" },

  { "SEIZE Main-line|TEST E F$main-line,1|RELEASE Main-line", "1 error bad-name", "F$Main_line,1|RELEASE Main_line" },
  { "Go-on ADVANCE 1|TRANSFER ,Go-on", "1 error bad-name", "Go_on ADVANCE 1|TRANSFER ,Go_on" },
  { "Bay.A STORAGE 2|ENTER Bay.A", "1 error bad-name", "ENTER Bay_A" },
  { "Last EQU 3|SEIZE (Last-1)", "" },
  { "ADVANCE (EXP(1,4))", "1 error bad-call", "(EXPONENTIAL(1,0,4))" },
  { "ADVANCE (Exponential(1,4))", "1 error bad-call", "(Exponential(1,0,4))" },
  { "ADVANCE (Norm(1,9,2))", "1 error undefined", "(NORMAL(1,9,2))" },
  { "ADVANCE (Tools.Wire.Lag(2,3))", "1 error unsupported" },
  { "Size FUNCTION RN1,D2 0.4,3 / 1,5", "1 error points-on-header", "D2|0.4,3 / 1,5" },
  { "Size FUNCTION RN1,D2/.4,3/1,5", "1 error points-on-header", "D2|.4,3/1,5" },
  { "ENTER Crew,3|LEAVE Crew,3", "1 error undefined", "Crew STORAGE 3" },
  { "Crew1 STORAGE 2|ENTER Crew2", "2 error undefined", "Crew2" },
  { "Crew STORGE 2|ENTER Crew|LEAVE Crew", "1 error unknown-statement", "Crew STORAGE 2" },
  { "STORAGE Crew,2|ENTER Crew", "1 error missing-label", "Crew STORAGE 2" },
  { "TRANSFER ,Finsh|TRANSFER ,Finsh|Finish TERMINATE", "1 error undefined", ",Finish|TRANSFER ,Finish" },
  { "Back:|ADVANCE 1|TRANSFER ,Back", "1 error unknown-statement" },
};
/* clang-format on */

static GPtrArray *
list_problems (const char *text)
{
  g_autoptr (GpssModel) model = gpss_model_new_from_text (text, NULL);
  const GPtrArray *all = gpss_model_get_diagnostics (model);
  GPtrArray *problems = gpss_diagnostics_new ();

  for (guint index = 0; index < all->len; index++)
    if (((GpssDiagnostic *) all->pdata[index])->severity != GPSS_SEVERITY_HINT)
      g_ptr_array_add (problems, gpss_diagnostic_ref (all->pdata[index]));
  return problems;
}

static void
test_case (gconstpointer data)
{
  const Case *wanted = data;
  g_autofree char *text = g_strdelimit (g_strdup (wanted->deck), "|", '\n');
  g_autoptr (GPtrArray) problems = list_problems (text);
  g_autoptr (GString) found = g_string_new (NULL);
  const GpssDiagnostic *first = problems->len > 0 ? problems->pdata[0] : NULL;

  for (guint index = 0; index < problems->len; index++)
    {
      const GpssDiagnostic *problem = problems->pdata[index];

      g_string_append_printf (found, "%s%u %s %s", index > 0 ? ", " : "", problem->span.line,
                              gpss_severity_name (problem->severity), problem->code);
    }

  g_autofree char *fixed = first != NULL && first->fix != NULL ? gpss_replacements_apply (first->fix, text) : NULL;
  g_autoptr (GPtrArray) left = list_problems (fixed != NULL ? fixed : "");
  if (!g_str_equal (found->str, wanted->found) || left->len > 0 || (fixed == NULL) != (wanted->fixed == NULL)
      || (fixed != NULL && strstr (g_strdelimit (fixed, "\n", '|'), wanted->fixed) == NULL))
    g_test_fail_printf ("%s gave “%s”, and its fix %s", wanted->deck, found->str, fixed != NULL ? fixed : "is missing");
}

void
add_message_tests (void)
{
  for (guint index = 0; index < G_N_ELEMENTS (cases); index++)
    {
      g_autofree char *path = g_strdup_printf ("/messages/%u", index + 1);

      g_test_add_data_func (path, &cases[index], test_case);
    }
}
