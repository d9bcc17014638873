/* Puts instructions together into a routine, and ties jumps to their labels. */
#include "engine/model/compiler.h"

typedef struct
{
  const char *label;
  guint position;
} Goto;

void
gpss_assembler_init (GpssAssembler *assembler, GpssCompiler *compiler)
{
  *assembler = (GpssAssembler){ compiler, g_array_new (FALSE, FALSE, sizeof (GpssInstruction)), 0,
                                g_hash_table_new (g_str_hash, g_str_equal), g_array_new (FALSE, FALSE, sizeof (Goto)) };
}

/* Returns the instruction's position. */
guint
gpss_assembler_emit (GpssAssembler *assembler, GpssInstruction instruction)
{
  g_array_append_val (assembler->code, instruction);
  return assembler->code->len - 1;
}

/* Makes an earlier jump lead to the next instruction to be emitted. */
void
gpss_assembler_land (GpssAssembler *assembler, guint jump)
{
  g_array_index (assembler->code, GpssInstruction, jump).jump = assembler->code->len;
}

void
gpss_assembler_label (GpssAssembler *assembler, const char *label, GpssSpan span)
{
  if (!g_hash_table_insert (assembler->labels, (gpointer) label, GUINT_TO_POINTER (assembler->code->len + 1)))
    gpss_compiler_error (assembler->compiler, "duplicate", span, _ ("The label %s is already used."), label);
}

/* Makes the next instruction to be emitted jump to a label. */
void
gpss_assembler_aim (GpssAssembler *assembler, const char *label)
{
  const Goto jump = { label, assembler->code->len };

  g_array_append_val (assembler->gotos, jump);
}

const GpssNode *
gpss_assembler_new_local (GpssAssembler *assembler)
{
  GpssNode *local = gpss_node_new (assembler->compiler, GPSS_NODE_LOCAL, 0);

  local->index = assembler->local_count++;
  return local;
}

void
gpss_assembler_finish (GpssAssembler *assembler, GpssRoutine *routine)
{
  gpss_assembler_emit (assembler, (GpssInstruction){ GPSS_INSTRUCTION_RETURN });
  for (guint index = 0; index < assembler->gotos->len; index++)
    {
      const Goto *jump = &g_array_index (assembler->gotos, Goto, index);
      GpssInstruction *instruction = &g_array_index (assembler->code, GpssInstruction, jump->position);
      const guint found = GPOINTER_TO_UINT (g_hash_table_lookup (assembler->labels, jump->label));

      if (found == 0)
        gpss_compiler_error (assembler->compiler, "undefined", instruction->span, _ ("There is no label %s to go to."),
                             jump->label);
      instruction->jump = found - 1;
    }
  routine->local_count = assembler->local_count;
  routine->late = assembler->compiler->late;
  routine->length = assembler->code->len;
  routine->code = (const GpssInstruction *) g_array_free (assembler->code, FALSE);
  g_ptr_array_add (assembler->compiler->model->memory, (gpointer) routine->code);
  g_hash_table_unref (assembler->labels);
  g_array_unref (assembler->gotos);
}
