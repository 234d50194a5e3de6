package io.github.witnesskit.boogie;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Takes the inline Boogie of one procedure of a {@link ProgramBuilder}. Each method expands its
 * format at once; if that throws {@link InlineCodeException}, the procedure is unchanged.
 *
 * <pre>{@code
 * ProgramBuilder program = new ProgramBuilder(Encoding.BIT_VECTOR);
 * ProcedureBuilder main = program.procedure("main()");
 * main.decl("var x: bv32;").code("x := @;", Argument.constant(1));
 * }</pre>
 */
public final class ProcedureBuilder {
  private final String signature;
  private final Encoding encoding;
  private final List<String> statements = new ArrayList<>();
  private final Set<String> locals = new LinkedHashSet<>();
  private final Set<String> globals = new LinkedHashSet<>();
  private final Set<String> modified = new LinkedHashSet<>();

  ProcedureBuilder(String signature, Encoding encoding) {
    this.signature = signature;
    this.encoding = encoding;
  }

  /** As {@code __SMACK_code}: appends statements. */
  public ProcedureBuilder code(String format, Argument... arguments) {
    return add(Placement.CODE, InlineCode.of(format), arguments);
  }

  /** As {@code __SMACK_decl}: declares a local variable, which earlier code may use too. */
  public ProcedureBuilder decl(String format, Argument... arguments) {
    return add(Placement.DECL, InlineCode.of(format), arguments);
  }

  /** As {@code __SMACK_top_decl}: adds a global declaration. */
  public ProcedureBuilder topDecl(String format, Argument... arguments) {
    return add(Placement.TOP_DECL, InlineCode.of(format), arguments);
  }

  /** As {@code __SMACK_mod}: names a global variable that the procedure modifies. */
  public ProcedureBuilder mod(String format, Argument... arguments) {
    return add(Placement.MOD, InlineCode.of(format), arguments);
  }

  /** Adds the expansion of a format that is already parsed. */
  public ProcedureBuilder add(Placement placement, InlineCode code, Argument... arguments) {
    Collection<String> pieces =
        switch (placement) {
          case CODE -> statements;
          case DECL -> locals;
          case TOP_DECL -> globals;
          case MOD -> modified;
        };
    String boogie = code.expand(encoding, arguments).strip();
    if (!boogie.isEmpty()) {
      pieces.add(boogie);
    }
    return this;
  }

  /** Writes the procedure, then those of its global declarations that are new to the set. */
  void appendTo(StringBuilder program, Set<String> declared) {
    program.append("procedure ").append(signature).append('\n');
    if (!modified.isEmpty()) {
      program.append("  modifies ").append(String.join(", ", modified)).append(";\n");
    }
    program.append("{\n");
    locals.forEach(local -> program.append("  ").append(local).append('\n'));
    statements.forEach(statement -> program.append("  ").append(statement).append('\n'));
    program.append("}\n");
    for (String global : globals) {
      if (declared.add(global)) {
        program.append(global).append('\n');
      }
    }
  }
}
