package io.github.witnesskit.source.c;

import io.github.witnesskit.InputException;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.Sources;
import io.github.witnesskit.source.c.CConstruct.CStatement;
import io.github.witnesskit.source.c.CConstruct.Home;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One reading of a file: its parts, what they share, and what they have found. */
final class CReader implements Runnable {
  /** Each level of brackets takes some stack. Deeper files are read on a thread that has enough. */
  private static final int DEPTH_FOR_ANY_STACK = 50;

  private static final long STACK_BYTES = 4096L * Limits.C_DEPTH;

  final CTokens tokens;
  final CNames names;
  final CDeclarations declarations;
  final CDeclarators declarators;
  final CSpecifiers specifiers;
  final CStatements statements;
  final CExpressions expressions;
  final CCalls calls;
  final Map<Integer, CCall> possibleMacros = new HashMap<>();

  /** That of the function that is being read. */
  Home home;

  /** The innermost statement that is being read. There is none outside functions. */
  @Nullable CStatement statement;

  /** Gets each declarator, if it is set. */
  @Nullable CVariables variables;

  final List<Construct> found = new ArrayList<>();
  private final NavigableSet<Integer> seams;
  private final int depth;

  private CReader(CTokenizer tokenizer, Home home) {
    this.home = home;
    tokens = tokenizer.tokens;
    seams = tokenizer.seams;
    depth = tokenizer.brackets.deepest();
    names = home.names();
    declarations = new CDeclarations(this, tokens);
    declarators = new CDeclarators(this, tokens);
    specifiers = new CSpecifiers(this, tokens);
    statements = new CStatements(this, tokens);
    expressions = new CExpressions(this, tokens);
    calls = new CCalls(this, tokens);
  }

  /**
   * Reads any text.
   *
   * @throws InputException if the file cannot be read, or is past a limit
   */
  static CUnit read(SourceFile file, Sources sources) throws InputException {
    CReader reader = of(file, file.text(), sources);
    reader.withEnoughStack(reader);
    return new CUnit(new Outline(file.text(), reader.found), reader.names, reader.possibleMacros);
  }

  /** One that has the tokens of a text, and has not run. */
  static CReader of(SourceFile file, SourceText text, Sources sources) throws InputException {
    CNames names = new CNames();
    CTokenizer tokenizer = new CTokenizer(file, text, sources, names);
    tokenizer.read();
    return new CReader(tokenizer, new Home(file, text, names, Optional.empty()));
  }

  /** Runs work that recurses into brackets. */
  void withEnoughStack(Runnable work) {
    if (depth <= DEPTH_FOR_ANY_STACK) {
      work.run();
    } else {
      CompletableFuture.runAsync(
              work, task -> new Thread(null, task, "witnesskit-c", STACK_BYTES).start())
          .join();
    }
  }

  @Override
  public void run() {
    declarations.file();
  }

  /** Keeps a finished construct, unless its first token is a header's. */
  void add(CConstruct construct) {
    if (isOwn(construct)) {
      found.add(construct);
    }
  }

  boolean isOwn(CConstruct construct) {
    return construct.start < construct.end && !seams.contains(construct.start);
  }

  /** Whether no #if, #else, #endif or #include stands between two offsets. */
  boolean isSeamless(int from, int to) {
    Integer next = seams.ceiling(from);
    return next == null || next >= to;
  }

  /** What the name at a token stands for there. */
  Meaning meaning(int token) {
    return names.meaningOf(tokens.text(token), tokens.start(token));
  }

  /** Whether a token is a name of which no declaration was read, so that it may be a type. */
  boolean isStrange(int token) {
    if (!tokens.isName(token)) {
      return false;
    }
    Meaning meaning = meaning(token);
    return meaning == Meaning.MACRO || meaning == Meaning.UNKNOWN || meaning == Meaning.UNDECLARED;
  }

  /** Whether a token is known to start a type. */
  boolean startsType(int token) {
    return tokens.role(token).isSpecifier()
        || (tokens.isName(token) && meaning(token) == Meaning.TYPE);
  }
}
