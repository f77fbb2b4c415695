import pytest


@pytest.fixture
def refusal(starbench):
    """Gives the message with which a suite is refused, having checked that nothing ran."""
    def refuse(suite):
        starbench.write("suite.yaml", suite)
        message = starbench("run", "suite.yaml", "-o", "refused", status=2).stderr
        assert not (starbench.folder / "refused").exists()
        return message
    return refuse


@pytest.fixture
def answers(starbench):
    """Runs Dijkstra on some instances, written in YAML's flow style, and gives the rows."""
    def run(*instances):
        return starbench.run_suite(
            f"instances: [{', '.join(instances)}]\nvariants: [{{algorithm: dijkstra}}]\n")
    return run


@pytest.fixture
def instance_refusal(refusal):
    return lambda instance: refusal(f"instances: [{instance}]\nvariants: [{{algorithm: dijkstra}}]\n")
