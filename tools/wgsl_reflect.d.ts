// The package's main entry is not a valid ES module under Node, so tools import this one by path.
declare module "wgsl_reflect/wgsl_reflect.module.js" {
  export { WgslReflect } from "wgsl_reflect";
}
