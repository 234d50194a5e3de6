package io.github.witnesskit.source.c.lex;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The reserved words of C and GNU C, by what they do to the tokens around them. */
public final class CKeywords {
  /** What a word does. */
  public enum Role {
    /** Spells an arithmetic type, or {@code void}. */
    TYPE,
    /** A storage class or the like, which belongs to a declaration and not to its type. */
    STORAGE,
    QUALIFIER,
    TAG,
    /** Spells a type with the parentheses after it. */
    TYPEOF,
    /** Is followed by parentheses that hold no code. */
    ATTRIBUTE,
    /** An operator whose operand is not evaluated. */
    SIZEOF,
    /** An operator that can look like a call. */
    OPERATOR,
    ASM,
    STATEMENT,
    /** The token is no keyword. */
    NONE;

    /** Whether it changes no value, as {@code static} and {@code const} do not. */
    public boolean isModifier() {
      return this == STORAGE || this == QUALIFIER;
    }

    /** Whether it can stand in a declaration before the first declarator. */
    public boolean isSpecifier() {
      return switch (this) {
        case TYPE, STORAGE, QUALIFIER, TAG, TYPEOF, ATTRIBUTE -> true;
        default -> false;
      };
    }
  }

  private static final Map<String, Role> ROLES = new HashMap<>();

  static {
    add(Role.TYPE, "void char short int long float double signed __signed __signed__ unsigned");
    add(Role.TYPE, "_Bool _Complex __complex__ __int128 __float128 __auto_type");
    add(Role.STORAGE, "typedef extern static auto register _Thread_local __thread _Noreturn");
    add(Role.STORAGE, "inline __inline __inline__ __label__");
    add(Role.QUALIFIER, "const __const __const__ volatile __volatile __volatile__ _Atomic");
    add(Role.QUALIFIER, "restrict __restrict __restrict__");
    add(Role.TAG, "struct union enum");
    add(Role.TYPEOF, "typeof __typeof __typeof__ typeof_unqual _BitInt");
    add(Role.ATTRIBUTE, "__attribute __attribute__ __declspec _Alignas _Static_assert _Pragma");
    add(Role.SIZEOF, "sizeof _Alignof __alignof __alignof__ __builtin_offsetof");
    add(Role.SIZEOF, "__builtin_types_compatible_p __builtin_constant_p");
    add(Role.OPERATOR, "__extension__ __real__ __imag__ _Generic __builtin_va_arg");
    add(Role.OPERATOR, "__builtin_choose_expr");
    add(Role.ASM, "asm __asm __asm__");
    add(Role.STATEMENT, "if else for while do switch case default return goto break continue");
  }

  private CKeywords() {}

  public static Role roleOf(String token) {
    return ROLES.getOrDefault(token, Role.NONE);
  }

  /** Whether a token is an identifier. */
  public static boolean isName(String token) {
    if (token.isEmpty() || ROLES.containsKey(token)) {
      return false;
    }
    char first = token.charAt(0);
    return CLexer.isWordPart(first) && !CLexer.isDigit(first);
  }

  /** Whether a compiler may define a name without any header. */
  public static boolean mayBePredefined(String name) {
    if (name.length() > 1 && name.charAt(0) == '_') {
      // C reserves such names as __func__ and _LP64.
      return name.charAt(1) == '_' || Character.isUpperCase(name.charAt(1));
    }
    return List.of("bool", "true", "false", "nullptr").contains(name);
  }

  /** Whether an operator decides if what follows it is evaluated. */
  public static boolean isTest(String token) {
    return switch (token) {
      case "&&", "||", "?" -> true;
      default -> false;
    };
  }

  public static boolean isAssignment(String token) {
    return switch (token) {
      case "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=" -> true;
      default -> false;
    };
  }

  private static void add(Role role, String words) {
    for (String word : words.split(" ", -1)) {
      ROLES.put(word, role);
    }
  }
}
