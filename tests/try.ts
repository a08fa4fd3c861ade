import { readFileSync } from "node:fs";
import { DebugInfo } from "../host/symbols/debug-info.ts";
import { locateSources } from "../host/sources/sources.ts";
for (const p of process.argv.slice(2)) { const b=readFileSync(p); const d=new DebugInfo(b);
console.log(p,d.program.files.filter(f=>!f.library||f.recordedPath).map(f=>`${f.library?"L ":""}${f.name}`).slice(0,25).join(" "),"\n  LIB",d.program.files.filter(f=>f.library).map(f=>f.name).slice(0,6).join(" "),"\n  G",d.program.globals().slice(0,30).map(v=>[...v.path,v.name].join(".")+(v.isConstant?"!":"")+":"+v.type.name).join(" "),locateSources(p,b),d.warnings)}
