"""How fast the site fills in a large sheet, and what it takes a speaker to finish one."""

from benchmarks import report
from benchmarks.scratch_site import scratch_site


def main() -> None:
    with scratch_site():
        from benchmarks import sheet_effort, sheet_speed

        # Speed comes first, since it reads the process's peak of memory.
        report.run({"speed": sheet_speed.measure, "effort": sheet_effort.measure})


if __name__ == "__main__":
    main()
