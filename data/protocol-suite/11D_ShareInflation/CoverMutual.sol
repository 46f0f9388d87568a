// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

contract Reserve {
    address public immutable mutual = msg.sender;

    event Received(address indexed payer, uint256 amount);

    function payIn() external payable {
        emit Received(msg.sender, msg.value);
    }

    function payOut(address to, uint256 amount) external {
        require(msg.sender == mutual, "Not the mutual");
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "Payment failed");
    }
}

contract CoverMutual {
    Reserve public immutable reserve;
    uint256 public issued;
    mapping(address => uint256) public units;

    constructor() {
        reserve = new Reserve();
    }

    function join() external payable {
        uint256 minted = msg.value;
        if (issued > 0) {
            minted = (msg.value * issued) / address(reserve).balance;
        }
        require(minted > 0, "Too little");
        issued += minted;
        units[msg.sender] += minted;
        reserve.payIn{value: msg.value}();
    }

    function exit(uint256 count) external {
        require(count > 0 && count <= units[msg.sender], "Bad count");
        uint256 amount = (count * address(reserve).balance) / issued;
        units[msg.sender] -= count;
        issued -= count;
        reserve.payOut(msg.sender, amount);
    }
}
