// The compiler exports these enums, but declares them `const`, and TypeScript does not let a module import those.
import type { CommonFlags, ConstantValueKind, ReportMode } from "assemblyscript";
import * as compiler from "assemblyscript";

export const {
  CommonFlags: Flags,
  ConstantValueKind: ConstantKind,
  ReportMode: Reporting,
} = compiler as unknown as {
  CommonFlags: typeof CommonFlags;
  ConstantValueKind: typeof ConstantValueKind;
  ReportMode: typeof ReportMode;
};
