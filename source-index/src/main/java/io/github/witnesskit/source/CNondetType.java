package io.github.witnesskit.source;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The C types that the {@code __VERIFIER_nondet_*} functions of SV-COMP and SMACK return. */
public enum CNondetType implements NondetType {
  BOOL("_Bool", 1, 1, false, "bool _Bool"),
  /** Signed, as on x86. */
  CHAR("char", 8, 8, true, "char"),
  SIGNED_CHAR("signed char", 8, 8, true, "signed_char schar s8 int8_t"),
  UNSIGNED_CHAR("unsigned char", 8, 8, false, "uchar unsigned_char u8 U8 uint8_t"),
  SHORT("short", 16, 16, true, "short signed_short s16 int16_t"),
  UNSIGNED_SHORT("unsigned short", 16, 16, false, "ushort unsigned_short u16 U16 uint16_t"),
  INT("int", 32, 32, true, "int signed s32 int32_t"),
  UNSIGNED_INT("unsigned int", 32, 32, false, "uint unsigned u32 U32 uint32_t"),
  LONG("long", 32, 64, true, "long signed_long ssize_t intptr_t ptrdiff_t"),
  UNSIGNED_LONG(
      "unsigned long", 32, 64, false, "ulong unsigned_long size_t uintptr_t pthread_t sector_t"),
  LONG_LONG("long long", 64, 64, true, "longlong long_long signed_long_long loff_t s64 int64_t"),
  UNSIGNED_LONG_LONG(
      "unsigned long long", 64, 64, false, "ulonglong unsigned_long_long u64 U64 uint64_t"),
  INT128("__int128", 128, 128, true, "int128 __int128"),
  UNSIGNED_INT128("unsigned __int128", 128, 128, false, "uint128 unsigned___int128"),
  FLOAT("float", 32, 32, true, "float"),
  DOUBLE("double", 64, 64, true, "double"),
  LONG_DOUBLE("long double", 80, 80, true, "long_double longdouble ldouble"),
  POINTER("void *", 32, 64, false, "pointer pchar charp");

  private static final String PREFIX = "__VERIFIER_nondet";
  private static final Map<String, CNondetType> BY_SUFFIX = new HashMap<>();

  static {
    for (CNondetType type : values()) {
      for (String suffix : type.suffixes.split(" ", -1)) {
        BY_SUFFIX.put(suffix, type);
      }
    }
  }

  private final String spelling;
  private final int ilp32;
  private final int lp64;
  private final boolean signed;
  private final String suffixes;

  CNondetType(String spelling, int ilp32, int lp64, boolean signed, String suffixes) {
    this.spelling = spelling;
    this.ilp32 = ilp32;
    this.lp64 = lp64;
    this.signed = signed;
    this.suffixes = suffixes;
  }

  /** Whether a function is a nondet function, whether or not its type is known. */
  public static boolean isNondet(String function) {
    return function.startsWith(PREFIX)
        && (function.length() == PREFIX.length() || function.charAt(PREFIX.length()) == '_');
  }

  /** What a function such as {@code __VERIFIER_nondet_uint} returns, if its name tells. */
  public static Optional<CNondetType> of(String function) {
    if (!isNondet(function)) {
      return Optional.empty();
    }
    return function.equals(PREFIX)
        ? Optional.of(POINTER)
        : ofSuffix(function.substring(PREFIX.length() + 1));
  }

  /** The type of a name such as {@code unsigned long} or {@code uint8_t}. */
  public static Optional<CNondetType> named(String type) {
    return ofSuffix(type.replace(' ', '_'));
  }

  private static Optional<CNondetType> ofSuffix(String suffix) {
    return Optional.ofNullable(
        BY_SUFFIX.get(suffix.endsWith("_int") ? suffix.substring(0, suffix.length() - 4) : suffix));
  }

  /** The number of value bits, with the sign, where a {@code long} has 32. */
  public int widthInIlp32() {
    return ilp32;
  }

  /** The same where a {@code long} has 64. */
  public int widthInLp64() {
    return lp64;
  }

  public boolean isSigned() {
    return signed;
  }

  public boolean isFloating() {
    return this == FLOAT || this == DOUBLE || this == LONG_DOUBLE;
  }

  /** The type as C spells it. */
  @Override
  public String toString() {
    return spelling;
  }
}
