package io.github.witnesskit.source.c.read;

import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Range;
import io.github.witnesskit.source.Scope;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A construct of a C file. Its fields are set while it is read, and never after. */
public abstract class CConstruct implements Construct {
  /**
   * What the constructs of one function share.
   *
   * @param function empty if a macro makes the function's head
   */
  record Home(SourceFile file, SourceText text, NameTable names, Optional<String> function) {}

  private record ScopeAt(Home home, int offset) implements Scope {
    @Override
    public Optional<String> function() {
      return home.function;
    }

    @Override
    public Optional<String> className() {
      return Optional.empty();
    }

    @Override
    public Optional<String> descriptor() {
      return Optional.empty();
    }

    @Override
    public Meaning meaningOf(String name) {
      return home.names.meaningInScope(name, offset);
    }

    @Override
    public Meaning globalMeaningOf(String name) {
      return new ScopeAt(home, home.text.content().length() + 1).meaningOf(name);
    }
  }

  final Home home;
  final int start;
  int end;
  private @Nullable Range range;

  /**
   * Whether a statement of a C file runs no code of its own: a block, a label or a lone {@code ;}.
   */
  public static boolean isIdle(Statement statement) {
    return ((CStatement) statement).isIdle;
  }

  /**
   * The closing braces of a C file's blocks on a line, each as a statement. Variables die there, so
   * a block of memory can be lost. An outline has only that of main.
   */
  public static List<Statement> closingBraces(Outline outline, int line) {
    List<Statement> braces = new ArrayList<>();
    for (Statement statement : outline.statements().touching(line)) {
      CStatement block = (CStatement) statement;
      int last = block.end - 1;
      boolean endsWithBrace =
          block.form == Statement.Form.BLOCK && block.home.text.content().startsWith("}", last);
      if (endsWithBrace && block.home.text.position(last).line() == line) {
        CStatement brace = new CStatement(block.home, last);
        brace.end = block.end;
        braces.add(brace);
      }
    }
    return braces;
  }

  /** Where the condition of a C file's branch starts, or in {@code for (;;)} where it would. */
  public static int conditionOffset(Branch branch) {
    return ((CBranch) branch).conditionStart;
  }

  CConstruct(Home home, int start, int end) {
    this.home = home;
    this.start = start;
    this.end = end;
  }

  @Override
  public SourceFile file() {
    return home.file;
  }

  @Override
  public Range range() {
    if (range == null) {
      range = range(start, end);
    }
    return range;
  }

  @Override
  public int startOffset() {
    return start;
  }

  @Override
  public int endOffset() {
    return end;
  }

  @Override
  public int anchorOffset() {
    return start;
  }

  @Override
  public Position anchor() {
    return anchorOffset() == start ? range().start() : home.text.position(anchorOffset());
  }

  @Override
  public Scope scope() {
    return scopeAt(start);
  }

  final Range range(int from, int to) {
    return new Range(home.text.position(from), home.text.position(to));
  }

  final Scope scopeAt(int offset) {
    return new ScopeAt(home, offset);
  }

  static final class CStatement extends CConstruct implements Statement {
    Form form = Form.OTHER;

    /** Whether it runs no code of its own: a block, a label or a lone semicolon. */
    boolean isIdle;

    boolean isClause;
    boolean isInMacroArgument;
    @Nullable Statement previous;

    CStatement(Home home, int start) {
      super(home, start, start);
    }

    @Override
    public Form form() {
      return form;
    }

    @Override
    public boolean isClause() {
      return isClause;
    }

    @Override
    public boolean isInMacroArgument() {
      return isInMacroArgument;
    }

    @Override
    public Optional<Statement> previous() {
      return Optional.ofNullable(previous);
    }
  }

  static final class CFullExpression extends CConstruct implements FullExpression {
    private final Statement statement;

    CFullExpression(CStatement statement, int start, int end) {
      super(statement.home, start, end);
      this.statement = statement;
    }

    @Override
    public Statement statement() {
      return statement;
    }
  }

  static final class CBranch extends CConstruct implements Branch {
    int anchor;
    int keyword;
    int conditionStart;
    int conditionEnd;
    boolean isSwitch;
    boolean isOneTest;

    CBranch(Home home, int start) {
      super(home, start, start);
      anchor = start;
      keyword = start;
    }

    @Override
    public int anchorOffset() {
      return anchor;
    }

    @Override
    public Position keyword() {
      return home.text().position(keyword);
    }

    @Override
    public Scope scope() {
      return scopeAt(Math.max(start, conditionStart));
    }

    @Override
    public boolean isSwitch() {
      return isSwitch;
    }

    @Override
    public Optional<Range> condition() {
      if (conditionStart >= conditionEnd) {
        return Optional.empty(); // for (;;)
      }
      return Optional.of(range(conditionStart, conditionEnd));
    }

    @Override
    public boolean isOneTest() {
      return isOneTest;
    }

    @Override
    public int headEndOffset() {
      return Math.max(keyword + 1, conditionEnd);
    }
  }

  static final class CLoop extends CConstruct implements Loop {
    private final CBranch test;

    CLoop(CBranch test) {
      super(test.home, test.start, test.end);
      this.test = test;
    }

    @Override
    public Scope scope() {
      return test.scope();
    }
  }

  static final class CFunction extends CConstruct implements Function {
    private final int bodyStart;
    private final List<String> parameters;

    CFunction(Home home, int start, int bodyStart, int end, List<String> parameters) {
      super(home, start, end);
      this.bodyStart = bodyStart;
      this.parameters = List.copyOf(parameters);
    }

    @Override
    public Scope scope() {
      return scopeAt(bodyStart);
    }

    @Override
    public String name() {
      return home.function().orElseThrow();
    }

    @Override
    public boolean isVoid() {
      return home.names.resultOf(name(), end + 1).isVoid();
    }

    @Override
    public Range body() {
      return range(bodyStart, end);
    }

    @Override
    public List<String> parameters() {
      return parameters;
    }
  }
}
