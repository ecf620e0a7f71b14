"""What an informant's effort buys, and how fast the next question comes."""

from benchmarks import report
from benchmarks.scratch_site import scratch_site


def main() -> None:
    with scratch_site():
        from benchmarks import informant_effort, informant_speed

        report.run({"effort": informant_effort.measure, "speed": informant_speed.measure})


if __name__ == "__main__":
    main()
