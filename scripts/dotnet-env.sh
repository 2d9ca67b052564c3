# shellcheck shell=bash
# Source this at the repository's root. It finds the .NET SDK that .ci/run installs, or else your
# own, and keeps it quiet and its packages apart from yours.
if [[ -d .tools/dotnet/lib/dotnet ]]; then
  export DOTNET_ROOT="$PWD/.tools/dotnet/lib/dotnet"
  export PATH="$DOTNET_ROOT:$PATH"
fi
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=true DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
export DOTNET_CLI_USE_MSBUILD_SERVER=0 MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
export NUGET_PACKAGES="$PWD/.tools/nuget/packages" RestoreSources="$PWD/.tools/nuget/feed"
export NuGetAudit=false
