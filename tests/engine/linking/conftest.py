from itertools import product

import pytest

from bootstrapping import train

RUSSIAN = """
    Иван:Ivan Анна:Anna Борис:Boris Вера:Vera Галина:Galina Денис:Denis Елена:Elena Жанна:Zhanna
    Зоя:Zoya Игорь:Igor Кирилл:Kirill Лидия:Lidiya Марина:Marina Нина:Nina Олег:Oleg Павел:Pavel
    Роман:Roman Светлана:Svetlana Тамара:Tamara Ульяна:Ulyana Федор:Fedor Харитон:Khariton
    Семен:Semen Степан:Stepan Андрей:Andrei Алексей:Aleksei Антон:Anton Виктор:Viktor Глеб:Gleb
    Петров:Petrov Сидоров:Sidorov Козлов:Kozlov Волков:Volkov Соколов:Sokolov Попов:Popov
    Лебедев:Lebedev Морозов:Morozov Новиков:Novikov Громов:Gromov Белов:Belov Шубин:Shubin
    Берлин:Berlin Лондон:London Гамбург:Gamburg Полтава:Poltava Самара:Samara Омск:Omsk
    Чехов:Chekhov Бунин:Bunin Пушкин:Pushkin Репин:Repin Глинка:Glinka Бородин:Borodin
"""
SURNAMES = "김:Kim 이:Lee 박:Park 최:Choi 정:Jung 한:Han"
SYLLABLES = "민:min 수:su 지:ji 호:ho 영:yeong 진:jin 성:seong 현:hyeon 우:u 미:mi 선:seon"


def table(text):
    return [tuple(entry.split(":")) for entry in text.split()]


@pytest.fixture(scope="session")
def russian():
    return train(table(RUSSIAN), preset="fast").model


@pytest.fixture(scope="session")
def koreans():
    """Names that are much alike: every surname with every two syllables."""
    names = product(table(SURNAMES), table(SYLLABLES), table(SYLLABLES))
    return [(a + b + c, f"{x} {y.title()}-{z}") for (a, x), (b, y), (c, z) in names if b != c]


@pytest.fixture(scope="session")
def korean(koreans):
    return train(koreans[::7], preset="fast").model
