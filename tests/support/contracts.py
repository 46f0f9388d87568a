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
