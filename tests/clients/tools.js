// Builds and runs programs as a client developer would.

import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

/** Gives its output. A failure shows all that it printed. */
export async function run(cwd, [program, ...args], env = {}) {
  const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 1 << 26, timeout: 300_000 };
  try {
    const running = promisify(execFile)(program, args, options);
    running.child.stdin.end();
    return (await running).stdout;
  } catch (error) {
    throw new Error(`${program} ${args.join(" ")}\n${error.stdout}${error.stderr}`, {
      cause: error,
    });
  }
}

/** Makes `folder` a console project of the C# files in it, builds it, and gives its command. */
export async function buildConsoleApp(folder, packages, env) {
  const references = Object.entries(packages).map(
    ([name, version]) => `<PackageReference Include="${name}" Version="${version}" />`,
  );
  const project = `<Project Sdk="Microsoft.NET.Sdk">
    <PropertyGroup><OutputType>Exe</OutputType><TargetFramework>net8.0</TargetFramework></PropertyGroup>
    <ItemGroup>${references.join("")}</ItemGroup>
  </Project>`;
  writeFileSync(join(folder, "Game.csproj"), project);
  await run(folder, ["dotnet", "build", "Game.csproj", "--output", "bin"], env);
  return ["dotnet", join(folder, "bin/Game.dll")];
}
