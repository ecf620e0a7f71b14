import io
import multiprocessing
import pickle
import zipfile
from concurrent.futures import ProcessPoolExecutor


def test_a_model_answers_alike_in_a_process_pool(model, unseen):
    told = model.with_verdicts([("Լիմա", "Leema")], [])
    names = ["Լիմա", *(native for native, _ in unseen[:5])]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert list(pool.map(told.transliterate, names)) == list(told.transliterate_all(names))


def test_what_is_sent_is_the_models_file_which_holds_no_pickle(model):
    data = model.to_bytes()
    assert data in pickle.dumps(model)
    assert zipfile.ZipFile(io.BytesIO(data)).namelist() == ["contents.json", "arrays.safetensors"]
