// The modifier marks the claim only after the body pays; the fix marks it first.
pragma solidity 0.8.39;

abstract contract Once {
    mapping(address => bool) public claimed;

    modifier once() {
        require(!claimed[msg.sender], "claimed");
        claimed[msg.sender] = true; //+
        _;
        claimed[msg.sender] = true; //-
    }
}

contract Rebates is Once {
    mapping(address => uint256) public rebate;

    function fund(address who) external payable {
        require(!claimed[who], "claimed");
        rebate[who] += msg.value;
    }

    function claim() external once {
        payable(msg.sender).transfer(rebate[msg.sender]);
    }
}
