"""Small contracts with one plain defect each."""

TAKE = """    function take() external {
        (bool ok,) = msg.sender.call{value: credit[msg.sender]}("");
        require(ok, "unpaid");
        credit[msg.sender] = 0;
    }
"""
PUT = "    function put() external payable { credit[msg.sender] += msg.value; }\n"
HEAD = "pragma solidity 0.8.30;\ncontract Vault {\n    mapping(address => uint256) private credit;\n"
VAULT = HEAD + PUT + TAKE + "}\n"
CLOSE = "    function close() external { selfdestruct(payable(msg.sender)); }\n"
CLEAN = "pragma solidity 0.8.30;\ncontract Clean {}\n"


# `take` is safe until `swapped` puts its write after the call.
SAVINGS = """pragma solidity 0.8.30;
contract Savings {
    address owner = msg.sender;
    mapping(address => uint256) credit;
    modifier onlyOwner() { require(msg.sender == owner); _; }
    function put() external payable { credit[msg.sender] += msg.value; }
    function take() external {
        uint256 owed = credit[msg.sender];
        credit[msg.sender] = 0;
        (bool ok,) = msg.sender.call{value: owed}("");
        require(ok);
    }
    function close(address payable to) external onlyOwner { to.transfer(address(this).balance); }
}
"""


def swapped(text):
    write = "        credit[msg.sender] = 0;\n"
    return text.replace(write, "").replace("        require(ok);\n", "        require(ok);\n" + write)
